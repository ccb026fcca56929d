"""Django's settings. Operators change them through the environment: see `docs/operating/configuration.md`."""

import re
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.utils.crypto import salted_hmac

from casino import environment, hosts
from casino.keys.choice import secret_key

django_stubs_ext.monkeypatch()

# A wheel carries the templates and static files inside this package, and a checkout beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_YEAR_SECONDS = 365 * 24 * 60 * 60

DATA_DIR = environment.data_dir()
DEBUG = environment.switch("CASINO_DEBUG")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *hosts.allowed_hosts()]
PUBLIC_URL = hosts.public_url()
HAS_NO_PUBLIC_URL = hosts.has_no_public_url()
BASE_PATH = hosts.base_path()

DATABASES = {"default": environment.database(DATA_DIR)}
SECRET_KEY = secret_key(DATA_DIR, DATABASES["default"])
BACKUPS_KEPT = environment.backups_kept()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "blackjack_app",
    "whitenoise.runserver_nostatic",
    "casino.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "blackjack_app.core.health.answer_for_any_host",
    "blackjack_app.core.proxies.stop_redirect_loops",
    "casino.cookies.prefer_own_path",
    "django.middleware.security.SecurityMiddleware",
    "casino.server.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "casino.cookies.OwnSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "blackjack_app.core.middleware.refuse_large_bodies",
    "django.middleware.common.CommonMiddleware",
    "blackjack_app.core.middleware.mend_pasted_links",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "blackjack_app.core.visitor.identify_visitor",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "blackjack_app.core.middleware.viewer_time_zone",
]
ROOT_URLCONF = "casino.urls"
WSGI_APPLICATION = "casino.wsgi.application"
_CONTEXT_PROCESSORS = [
    "django.template.context_processors.request",
    "django.template.context_processors.i18n",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        # For admin, and for the widgets that come with Django.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {"site": "blackjack_app.admin.tags"},
            "context_processors": _CONTEXT_PROCESSORS,
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "environment": "casino.templating.environment",
            "cache_size": -1,
            "context_processors": [
                *_CONTEXT_PROCESSORS,
                "blackjack_app.core.visitor.visitor_context",
                "blackjack_app.core.sharing.preview_context",
            ],
        },
    },
]

FORM_RENDERER = "blackjack_app.core.forms.FormRenderer"

AUTH_USER_MODEL = "blackjack_app.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SIGNUPS_ARE_OPEN = environment.switch("CASINO_SIGNUPS", default=True)
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"
SESSION_ENGINE = "casino.sessions"
# A guest's bankroll hangs on this cookie alone.
SESSION_COOKIE_AGE = _YEAR_SECONDS
# From the key, so that the machines of one site agree. Changing this line logs everyone out.
_INSTALLATION = salted_hmac("casino.cookies", "name", secret=SECRET_KEY, algorithm="sha256").hexdigest()[:12]
SESSION_COOKIE_NAME = f"casino_session_{_INSTALLATION}"
MESSAGE_COOKIE_NAME = f"casino_messages_{_INSTALLATION}"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = f"{BASE_PATH}/"
MESSAGE_STORAGE = "casino.cookies.OwnMessageStorage"

_MAIL = environment.mail_server()
SENDS_MAIL = bool(_MAIL)
globals().update(_MAIL)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("CASINO_EMAIL_FROM", "casino@localhost")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어")]
# Named, so that `makemessages` has a place for the strings of the top-level templates.
LOCALE_PATHS = [_PACKAGE.parent / "blackjack_app" / "locale"]
LANGUAGE_COOKIE_AGE = _YEAR_SECONDS
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = environment.time_zone()
CURRENCY = environment.currency()

# Served from where they lie. `casino.server.settings` switches to collected, compressed copies.
STATIC_URL = f"{BASE_PATH}/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 0
STYLE_BUNDLES = {
    "base": ("tokens", "site", "fields", "header", "cards", "doors", "lobby"),
    "pages": ("page-tokens", "forms", "places"),
    "stage": ("table", "felt", "controls"),
    "seating": ("seats", "seats-phone", "seats-front", "seats-small", "seats-wide", "settings"),
}
STYLE_BUNDLES["seated-stage"] = (*STYLE_BUNDLES["stage"], *STYLE_BUNDLES["seating"])
JOINS_STYLES = False

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CSRF_FAILURE_VIEW = "blackjack_app.core.error_pages.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

_HTTPS = environment.switch("CASINO_HTTPS")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _HTTPS
SECURE_REDIRECT_EXEMPT = [rf"^({re.escape(BASE_PATH[1:])}/)?healthz$"]
SECURE_HSTS_SECONDS = _YEAR_SECONDS if _HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.switch("CASINO_HSTS_PRELOAD")
# Browsers ignore this header on a plain-HTTP LAN address, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "()": "casino.logs.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        },
    },
    "filters": {
        "outages": {"()": "casino.logs.OutagesInOneLine"},
        "no_fault": {"()": "casino.logs.NoFaultOfOurs"},
        "hosts": {"()": "casino.logs.NamesOurHostSetting"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["outages", "no_fault"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["hosts"]},
    },
}

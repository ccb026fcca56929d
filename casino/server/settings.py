"""The project's settings, with static files collected, minified, compressed and cached for good."""

from casino.settings import *  # noqa: F403
from casino.settings import DATA_DIR

STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "casino.server.static_files.MinifyingStorage"},
}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = False
WHITENOISE_ALLOW_ALL_ORIGINS = False
JOINS_STYLES = True
# Collecting would otherwise call `chmod`, which a file system without modes may refuse.
FILE_UPLOAD_PERMISSIONS = None

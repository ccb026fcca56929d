"""Says why a form seemed to come from another site. Mostly a proxy has changed or dropped a header."""

import logging

from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

_LOGGED_LENGTH = 100

logger = logging.getLogger(__name__)


def report_foreign_origin(request: HttpRequest) -> str:
    """Log the cause for the operator, and return it in the player's language."""
    origin = _origin_of(request)
    with translation.override("en"):
        logger.warning(
            "A form from %r was refused at %r. %s",
            origin[:_LOGGED_LENGTH],
            f"{request.scheme}://{request.get_host()}"[:_LOGGED_LENGTH],
            _cause(request, origin),
        )
    return _cause(request, origin)


def _origin_of(request: HttpRequest) -> str:
    # Only up to the host: the rest of a Referer can hold a table's code.
    url = request.headers.get("Origin") or request.headers.get("Referer") or "null"
    return "/".join(url.split("/")[:3])


def _cause(request: HttpRequest, origin: str) -> str:
    if origin == "null":
        return _(
            "Nothing was changed: the browser hid which site the form came from. If a proxy sets "
            "“Referrer-Policy: no-referrer”, the site’s operator must change it to “same-origin”."
        )
    if origin.partition("://")[2] == request.get_host():
        return _(
            "Nothing was changed: the browser and the site disagree on whether this is HTTPS. The site’s "
            "operator must have the proxy send X-Forwarded-Proto, and list it in CASINO_TRUSTED_PROXIES."
        )
    return _(
        "Nothing was changed: the form came from another address than the site sees as its own. "
        "If there is a proxy, the site’s operator must have it pass on the Host header, with its port."
    )

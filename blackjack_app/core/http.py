"""What views share in reading a request and shaping its answer."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls.converters import IntConverter
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from blackjack_app.domain.errors import RefusalError

from .errors import TryLaterError

Handler = Callable[[HttpRequest], HttpResponse]

_MAX_DIGITS = 18


def is_htmx(request: HttpRequest) -> bool:
    """Whether a fragment is wanted. To restore its history, htmx asks for a whole page."""
    htmx = getattr(request, "htmx", None)
    return bool(htmx and not htmx.history_restore_request)


def send_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that takes the whole page along, also when only a fragment was asked for."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def with_status(response: HttpResponse, refusal: RefusalError | None) -> HttpResponse:
    """Any other refusal is the visitor's to put right on the page, which stays a 200."""
    if isinstance(refusal, TryLaterError):
        response.status_code = refusal.status
        response["Retry-After"] = refusal.wait_seconds
    return response


def next_url(request: HttpRequest) -> str:
    """Where the visitor wants to go on to, if that is on this site. Otherwise the lobby."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    lobby = f"{settings.BASE_PATH}/"
    is_ours = (
        wanted.startswith(lobby) and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    )
    return wanted if is_ours else lobby


def within_site(path: str) -> str:
    """The path without the base path. It is empty for one that lies outside."""
    base: str = settings.BASE_PATH
    return path.removeprefix(base) if path.startswith(f"{base}/") else ""


def read_number(data: Mapping[str, object], name: str) -> int | None:
    """A number that one of our pages put there, or `None` if it is anything else."""
    text = str(data.get(name, ""))
    return int(text) if text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS else None


class IdConverter(IntConverter):
    """A number that fits a primary key."""

    regex = "[0-9]{1,18}"

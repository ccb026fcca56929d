"""What the chart, the calculator and the drills share."""

from datetime import datetime
from typing import Any, TypedDict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from blackjack_app.domain.errors import Reason, RefusalError
from blackjack_app.services.reasons import Denied
from blackjack_app.wording.refusals import explain

from .visitor import address_of, is_htmx

_BUSY_SECONDS = 2
_STATUSES: dict[Reason, int] = {
    Denied.TOO_MANY_RULE_SETS: 429,
    Denied.TOO_MANY_HANDS: 429,
    Denied.SOLVER_BUSY: 503,
}


class Asker(TypedDict):
    address: str
    now: datetime


def asker(request: HttpRequest) -> Asker:
    """Who is charged for a calculation, and when."""
    return {"address": address_of(request), "now": timezone.now()}


def show(
    request: HttpRequest,
    page: str,
    fragment: str,
    context: dict[str, Any],
    refusal: RefusalError | None = None,
) -> HttpResponse:
    context = {**context, "problem": explain(refusal) if refusal else ""}
    if is_htmx(request):
        # Always 200: htmx would not show the message of any other status.
        return render(request, fragment, {**context, "is_fragment": True})
    response = render(request, page, context)
    return with_status(response, refusal) if refusal else response


def with_status(response: HttpResponse, refusal: RefusalError) -> HttpResponse:
    response.status_code = _STATUSES.get(refusal.reason, 200)
    if refusal.reason is Denied.SOLVER_BUSY:
        response["Retry-After"] = _BUSY_SECONDS
    elif isinstance(minutes := refusal.facts.get("minutes"), int):
        response["Retry-After"] = 60 * minutes
    return response

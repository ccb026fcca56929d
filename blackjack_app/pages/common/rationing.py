"""What the chart, the calculator and the drills share."""

from datetime import datetime
from typing import Any, TypedDict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from blackjack_app.domain.errors import RefusalError
from blackjack_app.networks import address_of
from blackjack_app.services.indices import StillSolvingError
from blackjack_app.wording.addresses import rules_query
from blackjack_app.wording.refusals import explain

from .htmx import is_htmx
from .refusals import with_status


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
    if isinstance(refusal, StillSolvingError):
        context["solving"] = refusal
        context["solving_query"] = rules_query(refusal.rules, system=refusal.system.name)
    if is_htmx(request):
        # Always 200: htmx would not show the message of any other status.
        return render(request, fragment, {**context, "is_fragment": True})
    return with_status(render(request, page, context), refusal)

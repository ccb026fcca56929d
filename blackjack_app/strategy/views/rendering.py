"""Renders a page that asked for odds, with its refusal or the solver's progress."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from blackjack_app.core.errors import explain
from blackjack_app.core.http import is_htmx, with_status
from blackjack_app.domain.errors import RefusalError
from blackjack_app.strategy.services.indices import StillSolvingError
from blackjack_app.strategy.text.rules import rules_query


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

"""The hand calculator. Its whole state is its URL."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app import odds
from blackjack_app.core.http import is_htmx
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import CASINO
from blackjack_app.strategy.forms.from_url import CalculatorForm
from blackjack_app.strategy.presenters.chart import cell_detail, hand_showing
from blackjack_app.strategy.queries.grades import assess
from blackjack_app.strategy.queries.my_casino import my_casino
from blackjack_app.strategy.services import calculations
from blackjack_app.strategy.text.rules import rules_query

from .rendering import show

_TEMPLATES = ("strategy/calculator.html", "strategy/_answer.html")
_RANKS = ("A", *map(str, range(2, 11)))
# Met on the way to a whole question, so they are shown as the next step.
_UNFINISHED = (
    odds.Unanswerable.HAND_TOO_SHORT,
    odds.Unanswerable.SPADE_OR_PAIR,
    odds.Unanswerable.UP_MISSING,
)


@request_pool(ODDS)
@never_cache
@require_safe
def calculator(request: VisitorRequest) -> HttpResponse:
    # A link to a hand means the same to everyone.
    usual = CASINO if "hand" in request.GET else my_casino(request.visitor.player)
    form = CalculatorForm(request.GET, rules=usual)
    context: dict[str, Any] = {"form": form, "ranks": _RANKS}
    if not form.is_valid():
        return show(request, *_TEMPLATES, context)
    url = f"{request.path}?{rules_query(form.rules, **form.texts)}"
    if not is_htmx(request) and not form.ignored and any(name in request.GET for name in form.buttons):
        return redirect(url)
    context |= {"rules": form.rules, "url": url, "query": rules_query(form.rules)}
    try:
        context |= _answer(request, form) if any(form.texts.values()) else {}
    except RefusalError as refusal:
        context["is_unfinished"] = refusal.reason in _UNFINISHED
        if refusal.reason is odds.Unanswerable.UP_MISSING:
            # A total has a row in the chart, which starts at the dealer's 2.
            context["row_start"] = odds.ask_total(form.rules, form.texts["hand"], "2")
        return show(request, *_TEMPLATES, context, refusal)
    if "total" in context and not is_htmx(request) and "stay" not in request.GET:
        return redirect(context["chart_url"])
    return show(request, *_TEMPLATES, context)


def _answer(request: HttpRequest, form: CalculatorForm) -> dict[str, Any]:
    texts = form.texts
    # The chart is for a full shoe, so it has no answer for a total with unseen counts.
    total = None if texts["unseen"] else odds.ask_total(form.rules, texts["hand"], texts["up"])
    return _from_chart(request, form, total) if total else _values(request, form)


def _from_chart(request: HttpRequest, form: CalculatorForm, total: odds.Cell) -> dict[str, Any]:
    """Someone who is still typing gets the move here, and is not taken from the page."""
    calculations.admit_hand(rules=form.rules, **rate_limit_key(request))
    return {
        "total": cell_detail(form.rules, total),
        "chart_url": f"{reverse('strategy')}?{rules_query(form.rules, cell=str(total))}",
        # Without `stay`, a friend and Back from the chart would be sent to the chart.
        "url": f"{request.path}?{rules_query(form.rules, **form.texts, stay='true')}",
    }


def _values(request: HttpRequest, form: CalculatorForm) -> dict[str, Any]:
    situation = odds.ask(form.rules, **form.texts)
    calculations.admit_hand(
        rules=form.rules, has_counts=bool(form.texts["unseen"]), **rate_limit_key(request)
    )
    return {
        "assessed": assess(situation, hand_showing(situation.hand)),
        "dealer": hand_showing((situation.up,) if situation.up else ()),
        "cell": odds.cell_of(situation),
    }

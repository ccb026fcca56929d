"""Setting up a test-out, playing it, and its report."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackjack_app import odds
from blackjack_app.core.http import is_htmx, read_number, send_to
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.counting import SYSTEMS
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.domain.spread_notation import parse_spread
from blackjack_app.models import ShoeTest
from blackjack_app.strategy.forms.from_url import UrlRulesForm
from blackjack_app.strategy.queries.my_casino import my_casino
from blackjack_app.strategy.queries.solved import has_stored_indices
from blackjack_app.strategy.services.indices import StillSolvingError, require_indices
from blackjack_app.strategy.text.rules import rules_query
from blackjack_app.strategy.views.rendering import show
from blackjack_app.training.drills.forms import Pace, keys_of
from blackjack_app.training.testout.queries.report import Report
from blackjack_app.training.testout.queries.state import LEAST_HANDS, Task, states_of

from . import services
from .forms import TermsForm, read_action
from .presenters import table_of

_METHODS = ["GET", "HEAD", "POST"]
_SETUP = "testout/setup.html"
_TESTS_LISTED = 10
_MOST_BET_BUTTONS = 12


class _RulesForm(UrlRulesForm):
    other_names = ("preset", *TermsForm.base_fields)


@request_pool(ODDS)
@never_cache
@require_http_methods(_METHODS)
def setup(request: VisitorRequest) -> HttpResponse:
    player = request.visitor.player
    form = _RulesForm(request.GET, rules=my_casino(player))
    context: dict[str, Any] = {"form": form, "least_hands": LEAST_HANDS}
    if not form.is_valid():
        return show(request, _SETUP, _SETUP, context)
    terms = TermsForm(request.POST or request.GET, rules=form.rules, player=player)
    context |= {"terms": terms, "rules": form.rules, "query": rules_query(form.rules)}
    context["earlier"] = player.shoe_tests.defer("actions").order_by("-id")[:_TESTS_LISTED] if player else []
    try:
        odds.require_countable(form.rules)
        if "start" in request.POST and terms.is_valid():
            test = services.start_test(
                player=request.visitor.ensure_player(), terms=terms.terms, **rate_limit_key(request)
            )
            return redirect(test.url)
    except RefusalError as refusal:
        return show(request, _SETUP, _SETUP, context, refusal)
    return show(request, _SETUP, _SETUP, context)


@request_pool(ODDS)
@never_cache
@require_http_methods(_METHODS)
def shoe(request: VisitorRequest, test_id: int) -> HttpResponse:
    tests = ShoeTest.objects.filter(pk=test_id, player=request.visitor.player)
    if (test := tests.first()) is None:
        messages.info(request, _("That test-out is no longer there. A new shoe replaces an unfinished one."))
        return send_to(request, reverse("test-out"))
    if request.method != "POST":
        return _show(request, test, _lack_of_indices(request, test))
    try:
        action, step = read_action(request.POST, SYSTEMS[test.system]), read_number(request.POST, "step")
        services.act(test=test, step=-1 if step is None else step, action=action, **rate_limit_key(request))
    except StillSolvingError:
        return send_to(request, test.url)
    except RefusalError as refusal:
        return _show(request, tests.first() or test, refusal)
    return redirect(test.url)


def _lack_of_indices(request: VisitorRequest, test: ShoeTest) -> RefusalError | None:
    """The bots and the report need them, so play waits until they are there."""
    try:
        if not (test.report or has_stored_indices(test.rules, SYSTEMS[test.system])):
            require_indices(rules=test.rules, system=SYSTEMS[test.system], **rate_limit_key(request))
    except RefusalError as refusal:
        return refusal
    return None


def _show(request: VisitorRequest, test: ShoeTest, refusal: RefusalError | None = None) -> HttpResponse:
    rules, system = test.rules, SYSTEMS[test.system]
    spread = parse_spread(test.spread, system, rules.decks)
    context: dict[str, Any] = {"test": test, "rules": rules, "system": system, "spread": spread}
    if test.report:
        terms = {name: str(getattr(test, name)) for name in TermsForm.base_fields}
        report = Report.from_json(test.report)
        context |= {"report": report, "again": rules_query(rules, **terms)}
        context |= {"least_hands": LEAST_HANDS, "drills": _drills_for(test, report)}
        return (
            send_to(request, test.url)
            if is_htmx(request)
            else render(request, "testout/report.html", context)
        )
    states = states_of(test)
    bets = sorted({units for _count, units in spread.steps})
    context |= {
        "state": {"task": states[-1].task, "is_new_shoe": states[-1].play is None},
        "table": table_of(states),
        "bets": bets if len(bets) <= _MOST_BET_BUTTONS else [],
        "pace": Pace(test.pace),
        # A page that was out of date may never have shown these cards, as when an answer was lost.
        "is_seen": refusal is not None and read_number(request.POST, "step") == len(test.actions),
        "typed": request.POST.get("count") or request.POST.get("units", ""),
    }
    if states[-1].task is Task.MOVE:
        offered = states[-1].situation.legal_moves
        context |= {"offered": offered, "keys": keys_of(offered if Move.INSURE in offered else rules.moves)}
    return show(request, "testout/shoe.html", "testout/_shoe.html", context, refusal)


def _drills_for(test: ShoeTest, report: Report) -> dict[str, str]:
    """By section of the report, where to practise it under the test's own terms."""
    system, is_balanced = {"system": test.system}, SYSTEMS[test.system].is_balanced
    flash = reverse("practice-flash", query={**system, "show": "table", "pace": test.pace})
    by_index = f"{reverse('practice-indices')}?{rules_query(test.rules, **system, plays=test.plays)}"
    has_chart_error = any(error["index"] is None for error in report.plays.errors)
    return {
        "counts": flash,
        "plays": f"{reverse('practice')}?{rules_query(test.rules)}" if has_chart_error else by_index,
        "bets": reverse("practice-tray-count", query=system) if is_balanced else flash,
    }

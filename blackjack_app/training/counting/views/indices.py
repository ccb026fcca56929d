"""The index plays, ranked by what they gain, to learn from and to print."""

from typing import Any

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import reswap

from blackjack_app.core.errors import explain
from blackjack_app.core.http import with_status
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import Rules
from blackjack_app.strategy.forms.counting import counting_choice
from blackjack_app.strategy.forms.from_url import UrlRulesForm
from blackjack_app.strategy.presenters.count_plot import count_plot
from blackjack_app.strategy.queries.my_casino import my_casino
from blackjack_app.strategy.services.indices import StillSolvingError, require_indices
from blackjack_app.strategy.views.rendering import show

_TEMPLATE = "counting/indices.html"
_PLAIN_TEXT = "text/plain; charset=utf-8"


@request_pool(ODDS)
@never_cache
@require_safe
def index_plays(request: VisitorRequest) -> HttpResponse:
    form = UrlRulesForm(request.GET, rules=my_casino(request.visitor.player))
    try:
        listed = _listed(request, form.rules) if form.is_valid() else {}
    except RefusalError as refusal:
        return show(request, _TEMPLATE, _TEMPLATE, {"form": form}, refusal)
    return show(request, _TEMPLATE, _TEMPLATE, {"form": form, **listed})


def _listed(request: VisitorRequest, rules: Rules) -> dict[str, Any]:
    choice = counting_choice(request.GET, request.visitor.player)
    indices = require_indices(rules=rules, system=choice.system, **rate_limit_key(request))
    whole_gain, plays = sum(play.gain for play in indices.ranked), indices.best(choice.plays.number).ranked
    return {
        "rules": rules,
        "counting": choice,
        "query": choice.query(rules),
        "other_plays": choice.other_plays(rules),
        "ranked": [(play, _share_text(play.gain / whole_gain)) for play in plays],
        "share": f"{sum(play.gain for play in plays) / whole_gain:.0%}",
        "all_plays": len(indices.ranked),
        "by_count": count_plot(rules, choice.system, None),
    }


def _share_text(share: float) -> str:
    return f"{share:.1%}" if round(share, 3) else "<0.1%"


@request_pool(ODDS)
@never_cache
@require_safe
def progress(request: VisitorRequest) -> HttpResponse:
    """For a page that waits: how much of the set is solved, from 0 to 1. Asking keeps the solving going."""
    form = UrlRulesForm(request.GET)
    if not form.is_valid():
        return HttpResponse(status=400)
    try:
        choice = counting_choice(request.GET, request.visitor.player)
        require_indices(rules=form.rules, system=choice.system, **rate_limit_key(request))
    except StillSolvingError as solving:
        return with_status(reswap(HttpResponse(str(solving.share_done), _PLAIN_TEXT), "none"), solving)
    except RefusalError as refusal:
        return with_status(HttpResponse(explain(refusal), _PLAIN_TEXT, status=400), refusal)
    return HttpResponse("1", _PLAIN_TEXT)

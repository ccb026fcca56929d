"""How counting works, the systems side by side, and the player's choice among them."""

from contextlib import suppress
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackjack_app import odds
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.counting import HI_LO, SYSTEMS, System, system_named
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player
from blackjack_app.strategy.queries.my_casino import my_casino
from blackjack_app.strategy.services import calculations, preferences
from blackjack_app.strategy.services.indices import StillSolvingError, require_indices
from blackjack_app.strategy.views.rendering import show
from blackjack_app.training.counting.forms import CountingForm
from blackjack_app.training.counting.presenters import counting_track

_TEMPLATE = "counting/page.html"


@dataclass(frozen=True, slots=True)
class Compared:
    system: System
    betting: float
    insurance: float


@request_pool(ODDS)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def systems(request: VisitorRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request, CountingForm(initial=_picked(request.visitor.player)), _prepare_plays(request))
    form = CountingForm(request.POST)
    if not form.is_valid():
        return _show(request, form)
    try:
        player = request.visitor.ensure_player()
    except RefusalError as refusal:
        return _show(request, form, refusal)
    preferences.choose_counting(player=player, **form.cleaned_data)
    saved = _("The table, the chart and the drills now follow %(system)s.")
    messages.success(request, saved % {"system": player.counts_by.title})
    return redirect("counting")


def _prepare_plays(request: VisitorRequest) -> StillSolvingError | None:
    """So that the first table already knows which plays are meant. One that does not will find out itself."""
    player = request.visitor.player
    with suppress(RefusalError):
        try:
            if player and player.is_held_to_plays:
                require_indices(rules=my_casino(player), system=player.counts_by, **rate_limit_key(request))
        except StillSolvingError as solving:
            return solving
    return None


def _picked(player: Player | None) -> dict[str, object]:
    if player is None:
        return {"system": HI_LO.name, "plays": Player.Plays.USUAL}
    return {
        "system": player.counts_by.name,
        "plays": player.plays,
        "is_held_to_plays": player.is_held_to_plays,
    }


def _system_in_url(request: VisitorRequest) -> System | None:
    with suppress(RefusalError):
        return system_named(request.GET.get("system", ""))
    return None


def _show(request: VisitorRequest, form: CountingForm, refusal: RefusalError | None = None) -> HttpResponse:
    effects = calculations.solve_removal_effects()
    context = {
        "counting_form": form,
        "compared": [
            Compared(system, odds.betting_correlation(system, effects), odds.insurance_correlation(system))
            for system in SYSTEMS.values()
        ],
        "worth": {
            "five": f"{effects[4]:.2%}",
            "ten": f"{-effects[9]:.2%}",
            "count": f"{odds.value_of_a_count(HI_LO, effects):.1%}",
        },
        "track": counting_track(request.visitor.player, _system_in_url(request)),
    }
    return show(request, _TEMPLATE, _TEMPLATE, context, refusal)

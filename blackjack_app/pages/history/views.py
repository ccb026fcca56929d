from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app.models import Player
from blackjack_app.pages.common.fields import read_number
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.selectors.history import HistoryPage, history_page, wagers_of
from blackjack_app.selectors.tournaments import tournaments_of

from .forms import HistoryForm

TOURNAMENTS_SHOWN = 5


@never_cache
@require_safe
def history(request: VisitorRequest) -> HttpResponse:
    player, before = request.visitor.player, read_number(request.GET, "before")
    shows_all = request.GET.get("tournaments") == "all"
    tournaments = _tournaments(player, shows_all=shows_all) if player and before is None else {}
    form = HistoryForm(request.GET, label_suffix="")
    page = (
        history_page(wagers_of(player, form.filter), before=before)
        if form.is_valid() and player
        else HistoryPage()
    )
    return render(
        request,
        "history/page.html",
        {"page": page, "form": form, "is_first_page": before is None, **tournaments},
    )


def _tournaments(player: Player, *, shows_all: bool) -> dict[str, object]:
    found = tournaments_of(player, limit=None if shows_all else TOURNAMENTS_SHOWN + 1)
    shown = found if shows_all else found[:TOURNAMENTS_SHOWN]
    return {"tournaments": shown, "has_more_tournaments": len(shown) < len(found)}

"""A player's own rounds, as a list and as files."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app.core.http import read_number
from blackjack_app.core.request_pools import EXPORTS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.models import Player, Wager
from blackjack_app.records.forms import HistoryForm
from blackjack_app.records.queries.history import HistoryPage, history_page, wagers_of
from blackjack_app.tournaments.queries.finding import tournaments_of

from .downloads import csv_of_wagers, jsonl_of_wagers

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


@request_pool(EXPORTS)
@require_safe
def history_csv(request: VisitorRequest) -> HttpResponseBase:
    return _export(request, csv_of_wagers)


@request_pool(EXPORTS)
@require_safe
def history_jsonl(request: VisitorRequest) -> HttpResponseBase:
    return _export(request, jsonl_of_wagers)


def _export(
    request: VisitorRequest, file_of: Callable[[HttpRequest, QuerySet[Wager]], HttpResponseBase]
) -> HttpResponseBase:
    player, form = request.visitor.player, HistoryForm(request.GET)
    if player is None or not form.is_valid():
        # That page says what is wrong, which an empty file would not.
        return redirect(reverse("history", query=request.GET))
    return file_of(request, wagers_of(player, form.filter))

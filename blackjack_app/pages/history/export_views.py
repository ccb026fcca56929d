"""The player's own rounds, as files."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from blackjack_app.downloads import csv_of_wagers, jsonl_of_wagers
from blackjack_app.models import Wager
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.selectors.history import wagers_of

from .forms import HistoryForm


@require_safe
def history_csv(request: VisitorRequest) -> HttpResponseBase:
    return _export(request, csv_of_wagers)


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

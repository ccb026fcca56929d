"""The player's own rounds, as files."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from blackjack_app.downloads import csv_of_wagers, jsonl_of_wagers
from blackjack_app.forms.history import HistoryForm
from blackjack_app.models import Wager
from blackjack_app.selectors.history import wagers_of

from .visitor import settled_player


@require_safe
def history_csv(request: HttpRequest) -> HttpResponseBase:
    return csv_of_wagers(request, _chosen_wagers(request))


@require_safe
def history_jsonl(request: HttpRequest) -> HttpResponseBase:
    return jsonl_of_wagers(request, _chosen_wagers(request))


def _chosen_wagers(request: HttpRequest) -> QuerySet[Wager]:
    player, form = settled_player(request), HistoryForm(request.GET)
    return wagers_of(player, form.filter) if form.is_valid() and player else Wager.objects.none()

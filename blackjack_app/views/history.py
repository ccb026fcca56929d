from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app.forms.table import read_number
from blackjack_app.selectors.history import HistoryPage, history_page

from .visitor import settled_player


@never_cache
@require_safe
def history(request: HttpRequest) -> HttpResponse:
    player, before = settled_player(request), read_number(request.GET, "before")
    page = history_page(player, before=before) if player else HistoryPage()
    return render(request, "history.html", {"page": page, "is_first_page": before is None})

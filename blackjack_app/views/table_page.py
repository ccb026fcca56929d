"""Renders a table: the whole page, or for HTMX the fragments that changed."""

import math
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from blackjack_app.forms.accounts import NameForm
from blackjack_app.forms.table import TypedBets
from blackjack_app.models import Player, Seat
from blackjack_app.selectors.state import TableState, load_state
from blackjack_app.selectors.table import TableView, table_view

from .dock import dock_of
from .invitation import invitation_to
from .visitor import current_player, is_htmx

_WAITING_REFRESH_SECONDS = 3
_WATCHING_REFRESH_SECONDS = 15


def after_change(request: HttpRequest, before: TableState, *, notice: str = "", **typed: Any) -> HttpResponse:
    """Answer a POST with the table as it is now. `typed` is input to show again."""
    if is_htmx(request) or any(typed.values()):
        return render_table(request, load_state(before.table.code) or before, notice=notice, **typed)
    if notice:
        messages.warning(request, notice)
    return redirect(before.table)


def render_table(
    request: HttpRequest, state: TableState, *, notice: str = "", typed: TypedBets | None = None, **extra: Any
) -> HttpResponse:
    player, is_fragment = current_player(request), is_htmx(request)
    view = table_view(state, player, now=timezone.now(), is_whole_page=not is_fragment)
    dock = dock_of(view, typed)
    context = {
        "table": view,
        "dock": dock,
        "url": state.table.get_absolute_url(),
        "is_fragment": is_fragment,
        "notices": [notice] if notice else [] if is_fragment else list(messages.get_messages(request)),
        "coach_choices": Player.Coach.choices,
        "count_choices": Player.Count.choices,
    }
    if not is_fragment:
        return render(request, "table/page.html", {**context, **_page_only(request, view), **extra})
    # Others' moves leave this viewer's controls alone, and with them a bet that is being typed.
    context["keeps_controls"] = dock.key == request.headers.get("X-Dock") and not (notice or typed or extra)
    response = render(request, "table/_changes.html", {**context, **extra})
    response["X-Table-Version"] = state.table.version
    return response


def _page_only(request: HttpRequest, view: TableView) -> dict[str, Any]:
    name = view.own_seats[0].name if view.own_seats else ""
    context: dict[str, Any] = {"name_form": NameForm(initial={"name": name})}
    if view.live:
        context["invitation"] = invitation_to(request, view.session)
        context["reactions"] = Seat.Reaction.choices
        context["refresh_seconds"] = _refresh_seconds(view)
    return context


def _refresh_seconds(view: TableView) -> int | None:
    """When a page without JavaScript loads itself again. One with a choice to make waits for the deadline."""
    assert view.live is not None
    if view.turn or view.bet_slots:
        return None if view.live.seconds_left is None else math.ceil(view.live.seconds_left) + 1
    return _WATCHING_REFRESH_SECONDS if view.live.may_sit else _WAITING_REFRESH_SECONDS

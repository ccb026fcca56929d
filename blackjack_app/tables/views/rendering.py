"""Renders a table: the whole page, or for HTMX the fragments that changed."""

import math
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from blackjack_app.core.forms import NameForm
from blackjack_app.core.http import is_htmx
from blackjack_app.core.sharing import invitation_to
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.models import Player, Seat
from blackjack_app.tables.presenters.bets import TypedBets
from blackjack_app.tables.presenters.controls import controls_of, short_hash
from blackjack_app.tables.presenters.switches import coaching_switches, counting_links, seat_setup_switches
from blackjack_app.tables.presenters.table import TableView, table_view
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.state import TableState

_WAITING_REFRESH_SECONDS = 3
_WATCHING_REFRESH_SECONDS = 15


def reloaded(request: VisitorRequest, before: TableState) -> TableState:
    """The table as it is now. It brings the viewer's balance up to date too."""
    state = load_state(before.table.code) or before
    if player := request.visitor.player:
        player.bankroll.refresh_from_db()
    return state


def after_change(
    request: VisitorRequest, before: TableState, *, notice: str = "", **typed: Any
) -> HttpResponse:
    return answer_post(request, reloaded(request, before), notice=notice, **typed)


def answer_post(
    request: VisitorRequest, state: TableState, *, notice: str = "", **typed: Any
) -> HttpResponse:
    """`typed` is input to show again."""
    if is_htmx(request) or any(typed.values()):
        return render_table(request, state, notice=notice, **typed)
    if notice:
        messages.warning(request, notice)
    return redirect(state.table)


def render_table(
    request: VisitorRequest,
    state: TableState,
    *,
    notice: str = "",
    typed: TypedBets | None = None,
    **extra: Any,
) -> HttpResponse:
    player, is_fragment = request.visitor.player, is_htmx(request)
    # A bet or a move leaves most of the side column as it was.
    is_play = is_fragment and request.POST.get("move", "sit") != "sit"
    may_have_lost_seats = state.table.kind.has_open_seats and state.round is None
    view = table_view(state, player, now=timezone.now(), needs_scoreboard=not is_play)
    controls = controls_of(view, player, typed)
    context = {
        "table": view,
        "controls": controls,
        "url": state.table.get_absolute_url(),
        "viewer_key": viewer_key(player),
        "is_fragment": is_fragment,
        "notices": [notice] if notice else [] if is_fragment else list(messages.get_messages(request)),
        **(_settings(state, player) if not is_play or may_have_lost_seats else {}),
        **extra,
    }
    if not is_fragment:
        return render(request, "table/page.html", {**_page_only(request, view), **context})
    # Others' moves leave this viewer's controls alone, and with them a bet that is being typed.
    context["keeps_controls"] = controls.key == request.headers.get("X-Dock") and not (
        notice or typed or extra
    )
    response = render(request, "table/_changes.html", context)
    response["X-Table-Version"] = state.table.version
    return response


def viewer_key(player: Player | None) -> str:
    """Stands for what the page shows of its viewer, which can change without a new version of the table."""
    return short_hash(player.pk, player.bankroll.balance, player.is_suspended) if player else "nobody"


def _settings(state: TableState, player: Player | None) -> dict[str, Any]:
    return {
        "has_settings": True,
        "seat_setup": seat_setup_switches(state, player),
        "coaching": coaching_switches(state, player),
    }


def _page_only(request: VisitorRequest, view: TableView) -> dict[str, Any]:
    name = view.own_seats[0].name if view.own_seats else ""
    context: dict[str, Any] = {"name_form": NameForm(initial={"name": name})}
    context |= counting_links(view.session, request.visitor.player)
    if view.live:
        context["invitation"] = None if view.panel else invitation_to(request, view.session)
        context["reactions"] = Seat.Reaction.choices
        context["refresh_seconds"] = _refresh_seconds(view)
    return context


def _refresh_seconds(view: TableView) -> int:
    """When a page without JavaScript loads itself again. One with a choice to make waits for the deadline."""
    assert view.live is not None
    if not (view.turn or view.bet_slots):
        return _WATCHING_REFRESH_SECONDS if view.live.may_sit else _WAITING_REFRESH_SECONDS
    if view.live.seconds_left is not None:
        return math.ceil(view.live.seconds_left) + 1
    # Another's bet can start the countdown at any moment, and half of it must be left to answer in.
    return (view.session.turn_seconds or 0) // (2 if view.live.has_company else 1)

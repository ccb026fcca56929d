"""Renders a table: the whole page, or for HTMX the fragments that a move changes."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.money import MAX_BET, MIN_BET, STARTING_BALANCE
from blackjack_app.domain.moves import Move
from blackjack_app.forms.accounts import NameForm
from blackjack_app.forms.table import TypedBets
from blackjack_app.selectors.state import TableState, load_state
from blackjack_app.selectors.table import TableView, table_view

from .visitor import current_player, is_htmx

_KEYS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "Y",
    Move.DECLINE: "N",
}
_CHIPS = ((1_000, _("1K")), (5_000, _("5K")), (10_000, _("10K")), (50_000, _("50K")), (100_000, _("100K")))


@dataclass(frozen=True, slots=True)
class Button:
    move: Move
    key: str
    is_enabled: bool


@dataclass(frozen=True, slots=True)
class BetField:
    name: str
    text: str
    error: str


def after_change(
    request: HttpRequest, before: TableState, *, notice: str = "", typed: TypedBets | None = None
) -> HttpResponse:
    """Answer a POST with the table as it is now."""
    if is_htmx(request) or typed:
        return render_table(request, load_state(before.table.code) or before, notice=notice, typed=typed)
    if notice:
        messages.warning(request, notice)
    return redirect(before.table)


def render_table(
    request: HttpRequest,
    state: TableState,
    *,
    notice: str = "",
    typed: TypedBets | None = None,
    name_form: NameForm | None = None,
) -> HttpResponse:
    player, is_fragment = current_player(request), is_htmx(request)
    view = table_view(state, player, now=timezone.now(), is_whole_page=not is_fragment)
    context = {
        "table": view,
        "url": state.table.get_absolute_url(),
        "is_fragment": is_fragment,
        "notices": [notice] if notice else [] if is_fragment else list(messages.get_messages(request)),
        "buttons": _buttons(view),
        "bet_fields": _bet_fields(view, typed),
        "seed": typed.seed if typed else "",
        "chips": _CHIPS,
        "min_bet": MIN_BET,
        "max_bet": MAX_BET if view.funds is None else min(MAX_BET, view.funds),
        "refill_balance": STARTING_BALANCE,
    }
    if is_fragment:
        return render(request, "table/_changes.html", context)
    context["name_form"] = name_form or NameForm(initial={"name": player.name if player else ""})
    return render(request, "table/page.html", context)


def _buttons(view: TableView) -> list[Button]:
    """The same buttons all through a round, so that each keeps its place."""
    moves = [Move.HIT, Move.STAND]
    if view.rules.takes_options:
        moves += [Move.DOUBLE, Move.SPLIT, Move.SURRENDER]
    offered = view.turn.offered if view.turn else ()
    if Move.DECLINE in offered:
        moves = [Move.INSURE, Move.DECLINE, *moves]
    return [Button(move, _KEYS[move], move in offered) for move in moves]


def _bet_fields(view: TableView, typed: TypedBets | None) -> list[BetField]:
    if not (view.rules.takes_bets and view.may_deal):
        return []
    texts, errors = (dict(enumerate(typed.texts)), typed.errors) if typed else ({}, {})
    return [
        BetField(slot.name, texts.get(index, f"{slot.suggestion:,}"), errors.get(index, ""))
        for index, slot in enumerate(view.bet_slots)
    ]

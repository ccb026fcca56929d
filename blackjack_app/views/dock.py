"""The controls under the felt."""

import zlib
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.money import MAX_BET, MIN_BET, STARTING_BALANCE
from blackjack_app.domain.moves import Move
from blackjack_app.forms.table import TypedBets
from blackjack_app.selectors.assessment import Bar
from blackjack_app.selectors.table import TableView

KEYS = {
    Move.HIT: "H",
    Move.STAND: "S",
    Move.DOUBLE: "D",
    Move.SPLIT: "P",
    Move.SURRENDER: "R",
    Move.INSURE: "Y",
    Move.DECLINE: "N",
}


@dataclass(frozen=True, slots=True)
class Button:
    move: Move
    key: str
    is_enabled: bool
    bar: Bar | None
    """The coach's value of this move."""


@dataclass(frozen=True, slots=True)
class BetField:
    name: str
    text: str
    error: str


@dataclass(frozen=True, slots=True)
class Dock:
    key: str
    """Changes when anything that the viewer's own controls show changes."""
    buttons: list[Button]
    bet_fields: list[BetField]
    seed: str
    max_bet: int

    min_bet = MIN_BET
    refill_balance = STARTING_BALANCE
    chips = ((1_000, _("1K")), (5_000, _("5K")), (10_000, _("10K")), (50_000, _("50K")), (100_000, _("100K")))


def dock_of(view: TableView, typed: TypedBets | None) -> Dock:
    return Dock(
        key=_key(view),
        buttons=_buttons(view),
        bet_fields=_bet_fields(view, typed),
        seed=typed.seed if typed else "",
        max_bet=MAX_BET if view.funds is None else min(MAX_BET, view.funds),
    )


def _key(view: TableView) -> str:
    if view.live is None:
        return "solo"
    own = replace(view.live, is_insuring=False, turn_name="", seconds_left=None)
    # A watcher's name field must outlast the rounds.
    number = (view.number, view.is_betting) if view.live.is_seated else None
    listed = view.live.is_host and view.session.is_listed
    facts = (
        own,
        number,
        listed,
        view.turn,
        view.may_deal,
        view.may_refill,
        view.coach.step,
        view.coach.is_hint,
    )
    return f"{zlib.crc32(repr(facts).encode()):x}"


def _buttons(view: TableView) -> list[Button]:
    """The same buttons all through a round, so that each keeps its place."""
    moves = [Move.HIT, Move.STAND]
    if view.rules.takes_options:
        moves += [Move.DOUBLE, Move.SPLIT, Move.SURRENDER]
    offered = view.turn.offered if view.turn else ()
    if Move.DECLINE in offered:
        moves = [Move.INSURE, Move.DECLINE, *moves]
    bars = {bar.move: bar for bar in view.coach.assessed.bars} if view.coach.assessed else {}
    return [Button(move, KEYS[move], move in offered, bars.get(move)) for move in moves]


def _bet_fields(view: TableView, typed: TypedBets | None) -> list[BetField]:
    if not (view.rules.takes_bets and view.may_deal):
        return []
    texts, errors = (dict(enumerate(typed.texts)), typed.errors) if typed else ({}, {})
    return [
        BetField(slot.name, texts.get(index, f"{slot.suggestion:,}"), errors.get(index, ""))
        for index, slot in enumerate(view.bet_slots)
    ]

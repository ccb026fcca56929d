"""The controls under the felt. They show only what the viewer can do now."""

import zlib
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.translation import gettext as _

from blackjack_app.core.amounts import DENOMINATIONS, TALLEST_STACK
from blackjack_app.domain.money import STARTING_BALANCE
from blackjack_app.domain.moves import Move
from blackjack_app.models import Player
from blackjack_app.strategy.text.chart import INSURANCE_KEYS, MOVE_KEYS

from . import prompts
from .bets import TypedBets
from .table import TableView


class Task(StrEnum):
    """What the viewer has to do. Each has a template of that name in `table/controls/`."""

    BET = "bet"
    MOVE = "move"
    INSURE = "insure"
    REFILL = "refill"
    SIT = "sit"
    WAIT = "wait"


@dataclass(frozen=True, slots=True)
class Button:
    move: Move
    key: str
    is_enabled: bool
    is_hinted: bool


@dataclass(frozen=True, slots=True)
class BetField:
    label: str
    text: str
    error: str


@dataclass(frozen=True, slots=True)
class Controls:
    key: str
    """Changes when anything that the viewer's own controls show changes."""
    task: Task
    prompt: str
    """What must be read. Without one, the coach has the line, or else `routine_prompt`."""
    news: str
    buttons: tuple[Button, ...]
    bet_fields: list[BetField]
    was_typed: bool
    seed: str
    max_bet: int
    min_bet: int
    no_bet: int
    """Nothing, in the table's unit. A script fills the typed amount into its text."""
    refill_balance = STARTING_BALANCE
    denominations = DENOMINATIONS
    tallest_stack = TALLEST_STACK

    @property
    def template(self) -> str:
        return f"table/controls/_{self.task}.html"

    @property
    def routine_prompt(self) -> str:
        if self.task is not Task.BET:
            return _("Your move.") if self.task is Task.MOVE else ""
        return _("Place your bets.") if len(self.bet_fields) > 1 else _("Place your bet.")


def controls_of(view: TableView, player: Player | None, typed: TypedBets | None) -> Controls:
    task, (least, most) = _task(view), view.session.bet_limits
    return Controls(
        key=_key(view),
        task=task,
        prompt=_prompt(view, player, task),
        news=prompts.news_for(view),
        buttons=_buttons(view),
        bet_fields=_bet_fields(view, typed) if task is Task.BET and view.rules.takes_bets else [],
        was_typed=typed is not None,
        seed=typed.seed if typed else "",
        max_bet=most if view.funds is None else min(most, view.funds),
        min_bet=least,
        no_bet=view.session.kind.unit(0),
    )


def short_hash(*facts: object) -> str:
    return f"{zlib.crc32(repr(facts).encode()):x}"


def _task(view: TableView) -> Task:
    if view.turn:
        return Task.INSURE if view.turn.insurance_price else Task.MOVE
    if view.may_deal:
        return Task.BET
    if view.bet_slots and view.may_refill:
        return Task.REFILL
    return Task.SIT if view.live and view.live.may_sit else Task.WAIT


def _prompt(view: TableView, player: Player | None, task: Task) -> str:
    if view.turn:
        return prompts.turn_prompt(view.turn, view.session.kind.unit)
    if task is Task.BET:
        return prompts.betting_prompt(view)
    if task is Task.REFILL:
        return _("Your bankroll is under the minimum bet.")
    return (
        _("You are watching. There is a free seat.")
        if task is Task.SIT
        else prompts.waiting_prompt(view, player)
    )


def _key(view: TableView) -> str:
    if view.live is None:
        return "solo"
    own = replace(view.live, is_insuring=False, turn_name="", seconds_left=None, has_company=False)
    # A watcher's name field must outlast the rounds.
    number = (view.number, view.is_betting) if view.live.is_seated else None
    listed = view.live.is_host and view.session.is_listed
    coach = view.coach
    standing = (
        view.may_refill,
        view.funds,
        view.session.ended_at,
        view.panel and view.panel.controls_key,
    )
    return short_hash(own, number, listed, view.turn, standing, coach.step, coach.is_hint)


def _buttons(view: TableView) -> tuple[Button, ...]:
    """Every move that the rules have, offered or not, so that each keeps its place."""
    if view.turn is None:
        return ()
    keys = (
        INSURANCE_KEYS if view.turn.insurance_price else {move: MOVE_KEYS[move] for move in view.rules.moves}
    )
    hinted = view.coach.assessed.best if view.coach.assessed and view.coach.is_hint else None
    return tuple(Button(move, key, move in view.turn.offered, move is hinted) for move, key in keys.items())


def _bet_fields(view: TableView, typed: TypedBets | None) -> list[BetField]:
    texts, errors = (dict(enumerate(typed.texts)), typed.errors) if typed else ({}, {})
    return [
        BetField(slot.label, texts.get(index, f"{slot.suggestion:,}"), errors.get(index, ""))
        for index, slot in enumerate(view.bet_slots)
    ]

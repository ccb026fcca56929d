"""A test-out as an immutable value. Its stored actions lead from the first to the present one."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import accumulate
from random import Random
from typing import NamedTuple

from blackjack_app import odds
from blackjack_app.domain.cards import Card
from blackjack_app.domain.counting import SYSTEMS, Count, System, count_of
from blackjack_app.domain.money import MIN_BET
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import RoundState, deal
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe
from blackjack_app.models import ShoeTest

LEAST_HANDS = 6
"""Fewer show too little to pass, so new shoes come until the player has played so many."""
MOST_ROUNDS = 300
"""After these no new shoe comes, even for one who sits everything out."""
CHECK_AFTER_ROUND = 0.2
CHECK_BEFORE_MOVE = 0.07
"""The chances that the count is asked. At the end of the shoe it always is, and once on the way."""
_SURE_CHECK = (0.2, 0.6)
"""Of the way to the shuffle."""


class Task(StrEnum):
    BET = "bet"
    MOVE = "move"
    COUNT = "count"
    BOT = "bot"
    DONE = "done"


class Action(NamedTuple):
    task: Task
    text: str
    """Units, a move or a running count."""

    def __str__(self) -> str:
        return f"{self.task} {self.text}"

    @classmethod
    def read(cls, stored: str) -> "Action":
        task, text = stored.split()
        return cls(Task(task), text)


@dataclass(frozen=True, slots=True)
class ShoeTestState:
    rules: Rules
    system: System
    bots: int
    secret: str = field(repr=False)
    cards: tuple[Card, ...] = field(repr=False)
    """In dealing order, from the first card of `play` on."""
    shoe: Shoe
    """As it stood before `play` was dealt."""
    play: RoundState | None = None
    """The present round, or the last until the next bet. `None` at the start of a shoe."""
    number: int = 0
    units: int = 0
    """The player's bet on `play`. With 0 they sit it out."""
    hands: int = 0
    """The rounds that they have not sat out."""
    was_asked: bool = False
    """They have given the count, and no card has been dealt since."""

    @property
    def own_seat(self) -> int | None:
        return self.bots // 2 if self.units else None

    @property
    def task(self) -> Task:
        if self.play is None:
            return Task.BET
        if self._waiting_bots:
            return Task.BOT
        if self._is_checked and not self.was_asked:
            return Task.COUNT
        if not self.play.is_finished:
            return Task.MOVE
        return Task.DONE if self._is_last_round else Task.BET

    @property
    def count(self) -> Count:
        return count_of(self.shoe, self.play.shown_cards if self.play else (), self.system)

    @property
    def situation(self) -> odds.Situation:
        """Of whoever moves next."""
        assert self.play is not None
        return odds.situation_of(self.play, self._seat_to_move, self.shoe)

    def after(self, action: Action) -> "ShoeTestState":
        assert action.task is self.task
        if action.task is Task.COUNT:
            return self._next_shoe() if self._needs_another_shoe else replace(self, was_asked=True)
        if action.task is Task.BET:
            return self._next_round(int(action.text))
        assert self.play is not None
        return replace(self, play=self.play.play(Move(action.text), self._seat_to_move), was_asked=False)

    @property
    def _waiting_bots(self) -> list[int]:
        return [seat for seat in self.play.waiting_seats if seat != self.own_seat] if self.play else []

    @property
    def _seat_to_move(self) -> int:
        return next(iter(self._waiting_bots), self.own_seat or 0)

    @property
    def _is_last_round(self) -> bool:
        assert self.play is not None
        return self.shoe.after_round(self.play.cards, self.rules.penetration).ready_for(self.bots + 1).is_full

    @property
    def _needs_another_shoe(self) -> bool:
        is_shoe_over = self.play is not None and self.play.is_finished and self._is_last_round
        return is_shoe_over and self.hands < LEAST_HANDS and self.number < MOST_ROUNDS

    @property
    def _is_checked(self) -> bool:
        assert self.play is not None
        draw = Random(f"{self.secret} {self.number} {self.play.drawn} {self.play.phase.name}").random()
        if not self.play.is_finished:
            return draw < CHECK_BEFORE_MOVE
        depth = self.shoe.capacity * self.rules.penetration * Random(self.secret).uniform(*_SURE_CHECK)
        is_at_depth = 0 <= depth - self.shoe.discards.size < self.play.drawn
        return draw < CHECK_AFTER_ROUND or is_at_depth or self._is_last_round

    def _next_shoe(self) -> "ShoeTestState":
        cards = _shuffled(self.rules, self.secret, self.number)
        return replace(
            self, cards=cards, shoe=Shoe.full(self.rules.decks), play=None, units=0, was_asked=False
        )

    def _next_round(self, units: int) -> "ShoeTestState":
        dealt = self.play.cards if self.play else ()
        cards = self.cards[len(dealt) :]
        # Nothing is paid, so the size of a stake does not matter to the round.
        play = deal(self.rules, [MIN_BET] * (self.bots + bool(units)), cards)
        shoe, number = self.shoe.without(dealt), self.number + 1
        return replace(
            self,
            cards=cards,
            shoe=shoe,
            play=play,
            number=number,
            units=units,
            hands=self.hands + bool(units),
            was_asked=False,
        )


def states_of(test: ShoeTest) -> list[ShoeTestState]:
    """The one before each of its actions, and then the present one."""
    rules, actions = test.rules, map(Action.read, test.actions)
    cards = _shuffled(rules, test.secret, 0)
    first = ShoeTestState(rules, SYSTEMS[test.system], test.bots, test.secret, cards, Shoe.full(rules.decks))
    return list(accumulate(actions, ShoeTestState.after, initial=first))


def _shuffled(rules: Rules, secret: str, rounds_before: int) -> tuple[Card, ...]:
    return tuple(
        ShuffledShoe(Shoe.full(rules.decks), secret=bytes.fromhex(secret), number=rounds_before, seeds=())
    )

"""Numbers every hand that play can tell apart. What a hand may do, and what it wins, the domain says."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np

from blackjack_app.domain.cards import Card
from blackjack_app.domain.hand import BEST_TOTAL, HandState
from blackjack_app.domain.legality import is_natural, moves_of
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Phase, RoundState
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.seat import SeatHand, SeatState
from blackjack_app.domain.settlement import settle

from ._arrays import CARDS, UNIT, Array

T = TypeVar("T")


class Numbering(Generic[T]):
    """Gives values with one key one number, and keeps the first of them as its example."""

    def __init__(self, key: Callable[[T], Hashable]) -> None:
        self.examples: list[T] = []
        self._key = key
        self._numbers: dict[Hashable, int] = {}

    def of(self, value: T) -> int:
        number = self._numbers.setdefault(self._key(value), len(self.examples))
        if number == len(self.examples):
            self.examples.append(value)
        return number


@dataclass(frozen=True, slots=True)
class Held:
    """A player's hand, with the number of hands that its seat holds."""

    held: SeatHand
    hand_count: int = 1

    def with_card(self, card: Card) -> "Held":
        return replace(self, held=replace(self.held, hand=self.held.hand.with_card(card)))

    def but(self, **changes: bool | int) -> "Held":
        return replace(self, held=replace(self.held, **changes))  # type: ignore[arg-type]


SPLITTING = Held(SeatHand(HandState(), stake=0, is_done=True))
"""Stands for a pair that was split. It is over and wins nothing: its halves are played as new hands."""


class PlayerStates:
    """A state is over, or is about to take a card. One that has moves is asked for its move first."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._numbering = Numbering(self._key)
        self.examples = self._numbering.examples
        self.splitting = self._numbering.of(SPLITTING)
        self.dealt = self._two_cards(hand_count=1)
        """By first and second card."""
        self.split = [self._two_cards(count, is_split=True) for count in (rules.max_hands, 1)]
        """The same for a half of a pair, at a seat that is full and at one that may split again."""
        self.after_card: list[list[int]] = []
        self.after_move: list[dict[Move, int]] = []
        # The list grows as it is walked, until every state that can be reached is in it.
        for example in self.examples:
            self.after_card.append([self._after_card(example, card) for card in CARDS])
            self.after_move.append({move: self._after_move(example, move) for move in self.moves(example)})

    def moves(self, example: Held, up: Card | None = None) -> tuple[Move, ...]:
        return moves_of(self.rules, example.held, example.hand_count, up)

    def is_over(self, example: Held) -> bool:
        is_doubling = example.held.stake > UNIT and len(example.held.hand.cards) == 2
        return not (self.moves(example) or is_doubling)

    def awaits_dealer(self, example: Held) -> bool:
        held = example.held
        has_won = is_natural(self.rules, held) or self.rules.is_charlie(held.hand)
        return not (example is SPLITTING or held.hand.is_bust or held.is_surrendered or has_won)

    def profit(self, example: Held, dealer: HandState) -> int:
        finished = RoundState(
            self.rules, (), (SeatState(UNIT, (example.held,)),), dealer, phase=Phase.FINISHED
        )
        return settle(finished)[0].profit

    def _two_cards(self, hand_count: int, is_split: bool = False) -> list[list[int]]:
        def state(*cards: Card) -> int:
            return self._numbering.of(Held(SeatHand(HandState(cards), UNIT, is_split=is_split), hand_count))

        return [[state(first, second) for second in CARDS] for first in CARDS]

    def _after_card(self, example: Held, card: Card) -> int:
        return self._numbering.of(example if self.is_over(example) else example.with_card(card))

    def _after_move(self, example: Held, move: Move) -> int:
        after = {
            Move.HIT: example,
            Move.STAND: example.but(is_done=True),
            Move.DOUBLE: example.but(is_done=True, stake=2 * UNIT),
            Move.SPLIT: SPLITTING,
            Move.SURRENDER: example.but(is_done=True, is_surrendered=True),
        }
        return self._numbering.of(after[move])

    def _key(self, example: Held) -> Hashable:
        held, hand = example.held, example.held.hand
        if self.is_over(example):
            wins = (is_natural(self.rules, held), self.rules.is_charlie(hand))
            return (min(hand.total, BEST_TOTAL + 1), held.stake, held.is_surrendered, wins)
        # Past two, the number of cards matters only on the way to a Charlie.
        length = min(len(hand.cards), self.rules.charlie or 3)
        return (hand.total, hand.is_soft, length, held.stake, self.moves(example))


class DealerStates:
    def __init__(self, rules: Rules) -> None:
        numbering: Numbering[HandState] = Numbering(
            lambda hand: (min(hand.total, BEST_TOTAL + 1), hand.is_soft, min(len(hand.cards), 3))
        )
        self.examples = numbering.examples
        self.dealt = [[numbering.of(HandState((up, second))) for second in CARDS] for up in CARDS]
        self.after_card = [
            [numbering.of(hand.with_card(card) if rules.dealer_draws(hand) else hand) for card in CARDS]
            for hand in self.examples
        ]


def over_first(is_over: Iterable[bool]) -> tuple[Array, Array, int]:
    """Renumbers states so that one comparison tells which are over.

    Gives the old number of each new one, the new number of each old one, and how many are over.
    """
    goes_on = ~np.array(list(is_over))
    old = np.argsort(goes_on, kind="stable")
    return old, np.argsort(old), int(np.count_nonzero(~goes_on))

"""Cards as the odds see them: a value from 1 (ace) to 10, and a shoe as ten counts."""

from collections.abc import Iterable
from typing import TypeVar

from blackjack_app.domain.cards import DECK, Card
from blackjack_app.domain.hand import HandState

ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)

Counts = tuple[int, ...]
"""How many cards there are of each value, aces first."""
Amounts = tuple[float, ...]
"""The same for an average shoe, which holds fractions of cards."""

_Number = TypeVar("_Number", int, float)

_CARD_OF = {card.points: card for card in reversed(DECK)}


def hand_of(values: Iterable[int]) -> HandState:
    """A hand of these values, so that the domain can say what it counts and may do."""
    return HandState(tuple(_CARD_OF[value] for value in values))


def card_of(value: int) -> Card:
    return _CARD_OF[value]


def rank_of(value: int) -> str:
    return _CARD_OF[value].rank


def full_counts(decks: int) -> Counts:
    return (4 * decks,) * 9 + (16 * decks,)


def without(counts: tuple[_Number, ...], *values: int | None) -> tuple[_Number, ...]:
    """Take cards out. `None`, the up card of a game that shows none, takes nothing."""
    left = list(counts)
    for value in filter(None, values):
        left[value - 1] -= 1
    return tuple(left)


def with_card(counts: tuple[_Number, ...], value: int) -> tuple[_Number, ...]:
    return tuple(count + (each == value) for each, count in zip(VALUES, counts, strict=True))


def pips_of(counts: Counts) -> int:
    return sum(value * count for value, count in zip(VALUES, counts, strict=True))

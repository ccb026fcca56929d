"""The Hi-Lo count: low cards gone favour the player, and high cards gone the house."""

from collections.abc import Iterable
from dataclasses import dataclass

from .cards import DECK, Card
from .shoe import Shoe


@dataclass(frozen=True, slots=True)
class Count:
    running: int
    unseen_cards: int

    @property
    def true(self) -> float:
        """The running count for each deck that is still unseen."""
        return self.running * len(DECK) / max(self.unseen_cards, 1)


def hi_lo(card: Card) -> int:
    if card.is_ace or card.points == 10:
        return -1
    return 1 if card.points <= 6 else 0


def count_of(shoe: Shoe, shown: Iterable[Card] = ()) -> Count:
    """The count of a player who saw all of the shoe's discards, and now sees `shown`."""
    shown = tuple(shown)
    discarded = sum(hi_lo(card) * copies for card, copies in zip(DECK, shoe.discards.counts, strict=True))
    return Count(discarded + sum(map(hi_lo, shown)), max(shoe.size - len(shown), 0))

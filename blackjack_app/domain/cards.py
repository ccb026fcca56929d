"""Cards and their two-letter notation, such as `KD`."""

from collections.abc import Iterable
from dataclasses import dataclass

from .errors import RefusalError, RuleViolation, excerpt
from .text import normalized

RANKS = "A23456789TJQK"
SUITS = "CDHS"


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str
    points: int
    """An ace is 1 here; `Hand` raises it to 11."""

    @property
    def is_ace(self) -> bool:
        return self.rank == "A"

    def __str__(self) -> str:
        return self.rank + self.suit


# This order (AC AD AH AS 2C ... KS) is part of the shuffle's format.
DECK = tuple(Card(rank, suit, min(place, 10)) for place, rank in enumerate(RANKS, 1) for suit in SUITS)

_BY_NOTATION = {str(card): card for card in DECK}
_SUIT_SIGNS = str.maketrans("♣♦♥♠", SUITS, "\ufe0f")


def parse_card(text: str) -> Card:
    """Read `TH`, `10h` or `10♥`."""
    notation = normalized("NFKC", text).upper().translate(_SUIT_SIGNS).replace("10", "T")
    if notation not in _BY_NOTATION:
        raise RefusalError(RuleViolation.CARD_UNKNOWN, card=excerpt(text))
    return _BY_NOTATION[notation]


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(_BY_NOTATION.get(word) or parse_card(word) for word in text.replace(",", " ").split())


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))

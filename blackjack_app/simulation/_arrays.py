"""How cards and money are held in arrays."""

from typing import Any

from numpy.typing import NDArray

from blackjack_app.domain.cards import DECK

Array = NDArray[Any]

CARDS = tuple({card.points: card for card in DECK}.values())
"""One of each value. In an array a card is its place here: 0 for an ace, to 9 for a ten-valued card."""
VALUES = len(CARDS)
ACE = 0

UNIT = 10
"""A bet. Profits are in tenths of it, so 3:2, 6:5 and half a bet are whole numbers, and sums are exact."""

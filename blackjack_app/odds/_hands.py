"""Every hand against one up card, from one calculation."""

from itertools import combinations_with_replacement

import numpy as np

from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._split import split_hands
from ._tree import solve
from ._values import VALUES, Amounts

DEALS = tuple(combinations_with_replacement(reversed(VALUES), 2))


class Hands:
    """Read from the tree of the empty hand. `shoe` lacks only the up card."""

    def __init__(self, rules: Rules, up: int | None, shoe: Amounts) -> None:
        self._empty = empty = solve(rules, (), up, shoe, has_checked=rules.peek)
        self._splits = {card: split_hands(rules, empty.after(card)) for card in VALUES if rules.max_hands > 1}
        rows = [empty.row_after(hand) for hand in DEALS]
        self._dealt = dict(zip(rows, empty.values_after(np.array(rows)), strict=True))

    def no_natural(self, hand: tuple[int, ...]) -> float:
        return float(self._empty.no_natural[self._empty.row_after(hand)])

    def values(self, hand: tuple[int, ...], moves: tuple[Move, ...]) -> dict[Move, float]:
        row = self._empty.row_after(hand)
        values = self._dealt.get(row) or self._empty.values_after(slice(row, row + 1))[0]
        if Move.SPLIT not in moves:
            return values
        return values | {Move.SPLIT: self._splits[hand[0]].value_of_splitting(0, 1)}

    def deal_value(self, hand: tuple[int, ...], moves: tuple[Move, ...]) -> float:
        """What two cards are worth before the dealer's check. Here a split always resplits."""
        values = self._dealt[self._empty.row_after(hand)]
        if Move.SPLIT in moves:
            split = self._splits[hand[0]]
            values = values | {Move.SPLIT: split.always_resplitting(2, 2) - split.first_bet_risk}
        passes = self.no_natural(hand) if self._empty.has_checked else 1.0
        return passes * (1 + max(values[move] for move in moves)) - 1

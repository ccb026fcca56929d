"""Every hand against one up card, from one calculation."""

from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._split import split_hands
from ._tree import Tree, solve
from ._values import VALUES, Amounts


class Hands:
    """Read from the tree of the empty hand. `shoe` lacks only the up card."""

    def __init__(self, rules: Rules, up: int | None, shoe: Amounts) -> None:
        self.empty = empty = solve(rules, (), up, shoe, has_checked=rules.peek)
        self._splits = {card: split_hands(rules, empty.after(card)) for card in VALUES if rules.max_hands > 1}

    def tree(self, hand: tuple[int, ...]) -> Tree:
        return self.empty.after(*hand)

    def values(self, hand: tuple[int, ...], moves: tuple[Move, ...]) -> dict[Move, float]:
        split = {Move.SPLIT: self._splits[hand[0]].value(2, 2)} if Move.SPLIT in moves else {}
        return self.empty.values(self.empty.row_after(hand)) | split

    def deal_value(self, hand: tuple[int, ...], moves: tuple[Move, ...]) -> float:
        """What two cards are worth before the dealer's check. Here a split always resplits."""
        tree = self.tree(hand)
        split = {Move.SPLIT: self._splits[hand[0]].always_resplitting(2, 2)} if Move.SPLIT in moves else {}
        values = tree.values() | split
        return tree.chance_to_pass * (1 + max(values[move] for move in moves)) - 1

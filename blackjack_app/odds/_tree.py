"""Best play of one hand, solved for all its draws at once.

The dealer's check changes the odds of the player's cards too. So the hole card is treated as dealt
last, and each figure is a *return*: what comes back for one unit, stake included, counting nothing
where the check would have ended the round. Dividing by `passes` conditions on the check, once.
"""

from dataclasses import dataclass

import numpy as np

from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._arrays import SIZE, Floats, Integers, left_after
from ._dealer import Dealer, dealer_for
from ._draws import all_draws, totals_after
from ._values import ACE, Amounts, without

SURRENDER_VALUE = -0.5


@dataclass(frozen=True, slots=True)
class Tree:
    """Each array has a row for each draw of the hand, in the order of `all_draws`."""

    dealer: Dealer
    has_checked: bool
    hand: tuple[int, ...]
    shoe: Amounts
    next_card: Floats
    endings: Floats
    no_natural: Floats
    stand: Floats
    hit: Floats

    @property
    def totals(self) -> Integers:
        return totals_after(sum(self.hand), ACE in self.hand)

    def passes(self, no_natural: Floats) -> Floats:
        """The chance that the round gets past the dealer's check, if there is one."""
        return no_natural if self.has_checked else np.ones_like(no_natural)

    def after(self, *cards: int) -> "Tree":
        """The part of this tree in which the hand has taken `cards`."""
        draws, hand = all_draws(), self.hand + cards
        rows = np.arange(draws.count_for(sum(hand)))
        for card in cards:
            rows = draws.children[rows, card - 1]
        arrays = (self.next_card, self.endings, self.no_natural, self.stand, self.hit)
        parts = (array.take(rows, axis=0) for array in arrays)
        return Tree(self.dealer, self.has_checked, hand, without(self.shoe, *cards), *parts)

    def double(self, rows: Integers | slice) -> Floats:
        children = all_draws().children[rows]
        stand = self.stand.take(children, mode="clip") * (children < len(self.stand))
        returns: Floats = 2 * np.vecdot(self.next_card[rows], stand) - self.passes(self.no_natural[rows])
        return returns

    @property
    def chance_to_pass(self) -> float:
        return float(self.no_natural[0]) if self.has_checked else 1.0

    def row_after(self, cards: tuple[int, ...]) -> int:
        children, row = all_draws().children, 0
        for card in cards:
            row = children.item(row, card - 1)
        return row

    def values(self, row: int = 0) -> dict[Move, float]:
        """The value of each move but a split after one draw, whether or not the hand may make it."""
        double = self.double(slice(row, row + 1))[0]
        returns = {Move.STAND: self.stand[row], Move.HIT: self.hit[row], Move.DOUBLE: double}
        passes = float(self.no_natural[row]) if self.has_checked else 1.0
        values = {move: float(each) / passes - 1 for move, each in returns.items()}
        return values | {Move.SURRENDER: SURRENDER_VALUE}


def solve(rules: Rules, hand: tuple[int, ...], up: int | None, shoe: Amounts, *, has_checked: bool) -> Tree:
    dealer, draws = dealer_for(rules, up), all_draws()
    totals = totals_after(sum(hand), ACE in hand)
    taken = draws.cards[:, : len(totals)]
    shoes = left_after(shoe, taken)
    next_card = (shoes[:SIZE] / np.maximum(shoes[SIZE], 1)).T
    endings, no_natural = dealer.endings(shoe, taken), dealer.no_natural(shoes)
    stand = dealer.stand_returns(totals, endings, no_natural)
    hit = _hit_returns(sum(hand), next_card, stand)
    return Tree(dealer, has_checked, hand, shoe, next_card, endings, no_natural, stand, hit)


def _hit_returns(hard_total: int, next_card: Floats, stand: Floats) -> Floats:
    draws = all_draws()
    hit = np.zeros(len(stand))
    # Every bust lies past the end, and is clipped to this last return of 0.
    best = np.concatenate((stand, (0.0,)))
    for level in draws.levels_for(hard_total)[-2::-1]:
        hit[level] = np.vecdot(next_card[level], best.take(draws.children[level], mode="clip"))
        np.maximum(stand[level], hit[level], out=best[level])
    return hit

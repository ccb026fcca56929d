"""Best play of one hand, solved for all its draws at once.

The dealer's check changes the odds of the player's cards too. So the hole card is treated as dealt
last, and each figure is a *return*: what comes back for one unit, stake included, counting nothing
where the check would have ended the round. Dividing by `passes` conditions on the check, once.

Where a natural takes original bets only, nothing is conditioned, but a stake that a double or a split
adds is at risk only without a natural, just as after a check.
"""

from dataclasses import dataclass

import numpy as np

from blackjack_app.domain.hand import BEST_TOTAL
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._arrays import SIZE, Floats, Integers, left_after
from ._dealer import CHARLIE, Dealer, DrawChances, dealer_for
from ._draws import all_draws, halves_for, totals_after
from ._values import ACE, Amounts, without

SURRENDER_VALUE = -0.5


@dataclass(frozen=True, slots=True)
class Tree:
    """Each array has a row for each draw of the hand, in the order of `all_draws`."""

    dealer: Dealer
    has_checked: bool
    spares_added_stakes: bool
    """Whether a dealer's natural leaves what a double or a split adds."""
    hand: tuple[int, ...]
    shoe: Amounts
    draw_chances: DrawChances
    scores: Integers
    """The hand's total, or `CHARLIE`."""
    next_card: Floats
    endings: Floats
    no_natural: Floats
    stand: Floats
    hit: Floats

    def passes(self, rows: Integers | slice) -> Floats:
        """The chance that the round gets past the dealer's check, if there is one."""
        return self.no_natural[rows] if self.has_checked else np.ones_like(self.no_natural[rows])

    def after(self, card: int) -> "Tree":
        """The part of this tree in which the hand has taken `card`."""
        draws, hand = all_draws(), (*self.hand, card)
        rows = draws.children[: draws.count_for(sum(hand)), card - 1].copy()
        arrays = (self.next_card, self.endings, self.no_natural, self.stand, self.hit)
        return Tree(
            self.dealer,
            self.has_checked,
            self.spares_added_stakes,
            hand,
            without(self.shoe, card),
            self.draw_chances.of_shoes(rows),
            self.scores.take(rows),
            *(array.take(rows, axis=0) for array in arrays),
        )

    def double(self, rows: Integers | slice) -> Floats:
        children = all_draws().children[rows]
        stand = self.stand.take(children, mode="clip") * (children < len(self.stand))
        added_stake = self.no_natural[rows] if self.spares_added_stakes else 1.0
        returns: Floats = 2 * np.vecdot(self.next_card[rows], stand) - added_stake
        return returns

    @property
    def chance_to_pass(self) -> float:
        return float(self.no_natural[0]) if self.has_checked else 1.0

    @property
    def first_bet_risk(self) -> float:
        """What a natural that is still to come costs the original bet, and no added one."""
        return 1 - float(self.no_natural[0]) if self.spares_added_stakes and not self.has_checked else 0.0

    def row_after(self, cards: tuple[int, ...]) -> int:
        children, row = all_draws().children, 0
        for card in cards:
            row = children.item(row, card - 1)
        return row

    def values(self) -> dict[Move, float]:
        """The value of each move but a split, whether or not the hand may make it."""
        return self.values_after(slice(1))[0]

    def values_after(self, rows: Integers | slice) -> list[dict[Move, float]]:
        values = np.array((self.stand[rows], self.hit[rows], self.double(rows))) / self.passes(rows) - 1
        return [
            {Move.STAND: stand, Move.HIT: hit, Move.DOUBLE: double, Move.SURRENDER: SURRENDER_VALUE}
            for stand, hit, double in values.T.tolist()
        ]


def solve(rules: Rules, hand: tuple[int, ...], up: int | None, shoe: Amounts, *, has_checked: bool) -> Tree:
    dealer, scores = dealer_for(rules, up), totals_after(sum(hand), ACE in hand)
    taken = all_draws().cards[:, : len(scores)]
    shoes = left_after(shoe, taken)
    next_card = hit_card = (shoes[:SIZE] / np.maximum(shoes[SIZE], 1)).T.copy()
    if rules.charlie:
        scores = np.where(len(hand) + taken[SIZE] < rules.charlie, scores, CHARLIE)
        # Only a Charlie could tempt a hand to hit a soft 21, on which it has to stand.
        hit_card = next_card * (scores < BEST_TOTAL)[:, None]
    chances = dealer.draw_chances(shoe, *halves_for(sum(hand)))
    endings, no_natural = dealer.endings(chances), dealer.no_natural(shoes)
    stand = dealer.stand_returns(scores, endings, no_natural)
    arrays = (next_card, endings, no_natural, stand, _hit_returns(sum(hand), hit_card, stand))
    return Tree(
        dealer, has_checked, has_checked or rules.original_bets_only, hand, shoe, chances, scores, *arrays
    )


def _hit_returns(hard_total: int, next_card: Floats, stand: Floats) -> Floats:
    draws = all_draws()
    hit = np.zeros(len(stand))
    # Every bust lies past the end, and is clipped to this last return of 0.
    best = np.concatenate((stand, (0.0,)))
    for level in draws.levels_for(hard_total)[-2::-1]:
        hit[level] = np.vecdot(next_card[level], best.take(draws.children[level], mode="clip"))
        np.maximum(stand[level], hit[level], out=best[level])
    return hit

"""The value of split hands that are each played as the same cards would be unsplit."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack_app.domain.legality import moves_of
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.seat import SeatHand

from ._arrays import Flags, Floats
from ._choice import TIE
from ._draws import all_draws
from ._pair_cards import hand_profits
from ._resplits import hand_weights
from ._tree import Tree
from ._values import TEN, VALUES, hand_of


@dataclass(frozen=True, slots=True)
class SplitHands:
    profits: Floats
    """One hand's part in the value, laid out like `hand_weights`."""
    hand_limit: int
    first_bet_risk: float
    """As in `Tree`, without both pair cards. The profits leave it out, since only one hand bears it."""

    def always_resplitting(self, waiting: int, hand_count: int) -> float:
        """The value of `waiting` lone cards at a seat that has `hand_count` hands."""
        weights = hand_weights(waiting, self.hand_limit - hand_count)
        return float(np.vdot(weights[: len(self.profits)], self.profits))

    def value(self, waiting: int, hand_count: int) -> float:
        """The better of always and never resplitting: forced resplits understate a bad split."""
        return max(self.always_resplitting(waiting, hand_count), waiting * float(self.profits[0, 0]))

    def value_of_splitting(self, waiting: int, hand_count: int) -> float:
        """The two new hands, and what the hands that wait lose by having one split fewer left."""
        return self.value(waiting + 2, hand_count + 1) - self.value(waiting, hand_count) - self.first_bet_risk


@lru_cache(maxsize=256)
def hand_limit(rules: Rules, card: int) -> int:
    """The most hands that a pair of this card can become."""
    may_resplit = Move.SPLIT in _moves_after_split(rules, card, card, 2)
    return rules.max_hands if may_resplit else min(rules.max_hands, 2)


def split_hands(rules: Rules, lone: Tree) -> SplitHands:
    """`lone` is one card of the pair, solved on a shoe that still holds the other."""
    (card,) = lone.hand
    limit = hand_limit(rules, card)
    # Each resplit can turn on two more cards: its own, and one that a hand before it did not get.
    most_gone = 2 * (limit - 2)
    profits = hand_profits(lone, *_walk(card, *_strategy(rules, lone)), most_gone)
    no_natural = float(lone.no_natural[lone.row_after((card,))])
    if lone.has_checked:
        return SplitHands(profits / no_natural, limit, 0.0)
    return SplitHands(profits, limit, 1 - no_natural if lone.spares_added_stakes else 0.0)


def _moves_after_split(rules: Rules, card: int, second: int, hand_count: int) -> tuple[Move, ...]:
    return moves_of(rules, SeatHand(hand_of((card, second)), 0, is_split=True), hand_count)


@lru_cache(maxsize=256)
def _permissions(rules: Rules, card: int) -> tuple[Flags, Flags]:
    """By second card: whether a split hand may hit, and whether it may double."""
    moves = [_moves_after_split(rules, card, second, rules.max_hands) for second in VALUES]
    return np.array([Move.HIT in each for each in moves]), np.array([Move.DOUBLE in each for each in moves])


def _strategy(rules: Rules, lone: Tree) -> tuple[Flags, Flags]:
    """Whether the hand hits, by draw, and whether it doubles, by second card."""
    may_hit, may_double = _permissions(rules, lone.hand[0])
    seconds = all_draws().children[0]
    doubles = may_double & (lone.double(seconds) > np.maximum(lone.stand, lone.hit)[seconds] + TIE)
    hits = lone.hit > lone.stand + TIE
    hits[seconds] &= may_hit & ~doubles
    return hits, doubles


def _walk(card: int, hits: Flags, doubles: Flags) -> tuple[Floats, Floats]:
    """By draw, the orders in which the hand stands on it, doubled ones twice; and the stake put up on it.

    The second column of each counts only the orders that start with another pair card.
    """
    draws, count = all_draws(), len(hits)
    seconds = draws.children[0]
    # The extra row stays 0, for the parents that do not exist.
    stakes, going_on = np.zeros((count, 2)), np.zeros((count + 1, 2))
    stakes[seconds, 0] = stakes[seconds[card - 1], 1] = 1
    for level in draws.levels[1 : draws.pips[:count][hits].max(initial=0) + 1]:
        reached = going_on.take(draws.parents[:, level], axis=0, mode="clip").sum(axis=0) + stakes[level]
        np.multiply(reached, hits[level, None], out=going_on[level])
    # What stands on a draw is all that comes to it, less what goes on from it.
    doubled = seconds[doubles]
    stakes[doubled] *= 2
    going_on[doubled] = stakes[doubled]
    finishes = stakes - going_on[:-1]
    (drawing,) = going_on[:, 0].nonzero()
    children = draws.children[drawing].ravel()
    for column in range(2):
        finishes[:, column] += np.bincount(children, going_on[drawing, column].repeat(TEN), count)[:count]
    return finishes, stakes

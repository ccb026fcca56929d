"""The value of split hands that are each played as the same cards would be unsplit."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack_app.domain.legality import moves_of
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.seat import SeatHand

from ._arrays import SIZE, Flags, Floats, Integers, column_of, left_after, order_chances
from ._choice import TIE
from ._draws import all_draws
from ._resplits import hand_weights
from ._tree import Tree
from ._values import VALUES, Amounts, hand_of, without


@dataclass(frozen=True, slots=True)
class SplitHands:
    profits: Floats
    """One hand's part in the value, laid out like `hand_weights`."""
    hand_limit: int

    def always_resplitting(self, waiting: int, hand_count: int) -> float:
        """The value of `waiting` lone cards at a seat that has `hand_count` hands."""
        weights = hand_weights(waiting, self.hand_limit - hand_count)
        return float(np.vdot(weights[: len(self.profits)], self.profits))

    def value(self, waiting: int, hand_count: int) -> float:
        """The better of always and never resplitting: forced resplits understate a bad split."""
        return max(self.always_resplitting(waiting, hand_count), waiting * float(self.profits[0, 0]))

    def value_of_splitting(self, waiting: int, hand_count: int) -> float:
        """The two new hands, and what the hands that wait lose by having one split fewer left."""
        return self.value(waiting + 2, hand_count + 1) - self.value(waiting, hand_count)


def hand_limit(rules: Rules, card: int) -> int:
    """The most hands that a pair of this card can become."""
    may_resplit = Move.SPLIT in _moves_after_split(rules, card, card, 2)
    return rules.max_hands if may_resplit else min(rules.max_hands, 2)


def split_hands(rules: Rules, lone: Tree) -> SplitHands:
    """`lone` is one card of the pair, solved on a shoe that still holds the other."""
    (card,) = lone.hand
    limit = hand_limit(rules, card)
    shoe = without(lone.shoe, card)
    # Each resplit can turn on two more cards: its own, and one that a hand before it did not get.
    powers = range(2 * (limit - 2) + 1)
    hits, doubles = _strategy(rules, lone)
    finishes = _finishes(card, hits, doubles)
    profits = [_returns(lone, shoe, gone, finishes) - _stakes(lone, shoe, gone, doubles) for gone in powers]
    return SplitHands(np.array(profits) / _chance_to_pass(lone, shoe), limit)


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


def _finishes(card: int, hits: Flags, doubles: Flags) -> Floats:
    """By draw, the orders in which the hand stands on it, doubled ones twice.

    The second column counts only the orders that start with another pair card.
    """
    draws = all_draws()
    seconds = draws.children[0]
    # The extra row stays 0, for the parents that do not exist.
    reached, going_on = np.zeros((len(hits), 2)), np.zeros((len(hits) + 1, 2))
    reached[seconds, 0] = reached[seconds[card - 1], 1] = 1
    for level in draws.levels_for(card)[1:]:
        reached[level] += going_on.take(draws.parents[level].T, axis=0, mode="clip").sum(axis=0)
        np.multiply(reached[level], hits[level, None], out=going_on[level])
    finishes = reached - going_on[:-1]
    for second in seconds[doubles]:
        thirds = draws.children[second]
        finishes[thirds[thirds < len(hits)]] += 2 * reached[second]
        finishes[second] = 0
    return finishes


def _returns(lone: Tree, shoe: Amounts, gone: int, finishes: Floats) -> Floats:
    rows = np.flatnonzero(finishes[:, 0])
    dealer, taken = lone.dealer, _with_pair_cards(lone.hand[0], gone, rows)
    no_natural = dealer.no_natural(left_after(shoe, taken))
    stand = dealer.stand_returns(lone.totals[rows], dealer.endings(shoe, taken), no_natural)
    return (order_chances(shoe, taken) * stand) @ finishes[rows]


def _stakes(lone: Tree, shoe: Amounts, gone: int, doubles: Flags) -> Floats:
    (card,) = lone.hand
    taken = _with_pair_cards(card, gone, all_draws().children[0])
    passes = lone.passes(lone.dealer.no_natural(left_after(shoe, taken)))
    stakes = order_chances(shoe, taken) * passes * (1 + doubles)
    return np.array((stakes.sum(), stakes[card - 1]))


def _with_pair_cards(card: int, gone: int, rows: Integers) -> Integers:
    """These draws, each with `gone` pair cards added."""
    taken = all_draws().cards.take(rows, axis=1)
    taken[card - 1] += gone
    taken[SIZE] += gone
    return taken


def _chance_to_pass(lone: Tree, shoe: Amounts) -> float:
    return float(lone.passes(lone.dealer.no_natural(column_of(shoe)))[0])

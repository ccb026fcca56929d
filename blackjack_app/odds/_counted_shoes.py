"""The average shoe at a count, and how often each count comes.

Systems are compared by *richness*: how far the mean tag of the unseen cards lies below that of a full
shoe, for each deck, in standard deviations of the tags. A Hi-Lo true count of +1 is a richness of 1.14.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, floor, sqrt

import numpy as np

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.counting import System
from blackjack_app.domain.rules import CASINO

from ._arrays import Floats, Integers
from ._values import Amounts, Counts, full_counts

MAX_RICHNESS = 11.5
"""Indices are given this far to either side, which is 10 in Hi-Lo."""

_DEPTHS = np.linspace(0, CASINO.penetration, 16)[1:]
_COUNTS_FOR_A_DECK = 20
"""A running count of one deck stays well within this of its path."""
_ROUNDING_VARIANCE = 1 / 12


@dataclass(frozen=True)
class CountedShoe:
    system: System
    decks: int

    @cached_property
    def tags(self) -> Floats:
        return np.array(self.system.tags, dtype=float)

    @cached_property
    def full_mean(self) -> float:
        return self.system.deck_sum / len(DECK)

    @cached_property
    def deviation(self) -> float:
        return float(np.sqrt(np.average((self.tags - self.full_mean) ** 2, weights=full_counts(1))))

    @cached_property
    def counts(self) -> Integers:
        """The whole counts that indices lie between. Each stands for the counts that round down to it."""
        lowest, highest = self.count_at(-MAX_RICHNESS), self.count_at(MAX_RICHNESS)
        return np.arange(ceil(lowest) - 1, floor(highest) + 1)

    @cached_property
    def middles(self) -> Floats:
        """Where each of `counts` is read: midway to the next, since true counts are rounded down."""
        return self.counts.astype(np.float64) + 0.5

    @cached_property
    def chances(self) -> Floats:
        """Of each of `counts`, in a shoe dealt as deep as usual. At one depth the count is about normal."""
        spreads = np.sqrt(len(DECK) / self.decks * _DEPTHS / (1 - _DEPTHS))[:, None]
        densities = (np.exp(-((self.richness_at(self.middles) / spreads) ** 2) / 2) / spreads).sum(axis=0)
        chances: Floats = densities / densities.sum()
        return chances

    def mean_tag_at(self, counts: Floats, shown: tuple[int, ...] = ()) -> Floats:
        """The mean tag of the unseen cards. `shown` are cards known to be among those counted."""
        return -counts / len(DECK)

    def richness_at(self, counts: Floats) -> Floats:
        richness: Floats = (self.full_mean - self.mean_tag_at(counts)) * len(DECK) / self.deviation
        return richness

    def count_at(self, richness: float) -> float:
        mean = self.full_mean - richness * self.deviation / len(DECK)
        return -mean * len(DECK)

    def shift_of(self, shoe: Counts) -> Floats:
        """The likeliest change to the shoe that keeps its size and adds 1 to the sum of its tags."""
        amounts = np.array(shoe, dtype=float)
        above_mean = self.tags - np.average(self.tags, weights=amounts)
        shift: Floats = amounts * above_mean / (amounts @ above_mean**2)
        return shift

    def shifted(self, shoe: Counts, tag_sum: float) -> Amounts:
        return tuple((shoe + tag_sum * self.shift_of(shoe)).tolist())


@dataclass(frozen=True)
class _UnbalancedShoe(CountedShoe):
    """A running count means more late in a shoe, and a high one seldom comes early.

    So each is read over all depths, by how likely it is at each. At one depth the count is about normal.
    """

    @cached_property
    def middles(self) -> Floats:
        """A running count is exact."""
        return self.counts.astype(np.float64)

    @cached_property
    def chances(self) -> Floats:
        chances: Floats = np.exp(self._by_depth(self.middles, 0, 0)[0]).sum(axis=1)
        return chances / float(chances.sum())

    def mean_tag_at(self, counts: Floats, shown: tuple[int, ...] = ()) -> Floats:
        shown_sum = sum(self.system.tags[card - 1] for card in shown)
        return np.interp(counts, self._every_count, _mean_tags(self, len(shown), shown_sum))

    def count_at(self, richness: float) -> float:
        return float(np.interp(richness, self.richness_at(self._every_count), self._every_count))

    @cached_property
    def _every_count(self) -> Floats:
        reach = _COUNTS_FOR_A_DECK * sqrt(self.decks)
        return np.arange(floor(self.system.starting_count(self.decks) - reach), ceil(reach), dtype=np.float64)

    def _by_depth(self, counts: Floats, shown: int, shown_sum: float) -> tuple[Floats, Floats]:
        """By count and depth: the logarithm of its chance, and the mean tag of the cards that are unseen."""
        size, whole_sum = self.decks * len(DECK) - shown, self.decks * self.system.deck_sum - shown_sum
        gone = np.arange(CASINO.penetration * self.decks * len(DECK) - shown)
        gone_sum = (counts - self.system.starting_count(self.decks) - shown_sum)[:, None]
        variance = self.deviation**2 * gone * (size - gone) / (size - 1) + _ROUNDING_VARIANCE
        chances = -((gone_sum - gone * whole_sum / size) ** 2) / (2 * variance) - np.log(variance) / 2
        return chances, (whole_sum - gone_sum) / (size - gone)


@lru_cache(maxsize=256)
def _mean_tags(shoe: _UnbalancedShoe, shown: int, shown_sum: float) -> Floats:
    chances, means = shoe._by_depth(shoe._every_count, shown, shown_sum)
    weights = np.exp(chances - chances.max(axis=1, keepdims=True))
    average: Floats = np.average(means, axis=1, weights=weights)
    return average


@lru_cache(maxsize=64)
def counted_shoe(system: System, decks: int) -> CountedShoe:
    return (CountedShoe if system.is_balanced else _UnbalancedShoe)(system, decks)

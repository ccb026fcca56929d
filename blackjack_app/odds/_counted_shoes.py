"""The average shoe at a count, and how often each count comes.

Systems are compared by *richness*: how far the mean tag of the unseen cards lies below that of a full
shoe, for each deck, in standard deviations of the tags. A Hi-Lo true count of +1 is a richness of 1.14.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, floor

import numpy as np

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.counting import UNSEEN_SHARE, System
from blackjack_app.domain.rules import CASINO

from ._arrays import Floats, Integers
from ._values import Amounts, Counts, full_counts

MAX_RICHNESS = 11.5
"""Indices are given this far to either side, which is 10 in Hi-Lo."""

_DEPTHS = np.linspace(0, CASINO.penetration, 16)[1:]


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
        """Midway from each of `counts` to the next."""
        return self.counts.astype(np.float64) + 0.5

    @cached_property
    def chances(self) -> Floats:
        """Of each of `counts`, in a shoe dealt as deep as usual. At one depth the count is about normal."""
        spreads = np.sqrt(len(DECK) / self.decks * _DEPTHS / (1 - _DEPTHS))[:, None]
        densities = (np.exp(-((self.richness_at(self.middles) / spreads) ** 2) / 2) / spreads).sum(axis=0)
        chances: Floats = densities / densities.sum()
        return chances

    def mean_tag_at(self, counts: Floats) -> Floats:
        """The mean tag of the unseen cards."""
        means: Floats = (self.system.deck_sum - counts) / self._cards_per_count
        return means

    def richness_at(self, counts: Floats) -> Floats:
        richness: Floats = (self.full_mean - self.mean_tag_at(counts)) * len(DECK) / self.deviation
        return richness

    def count_at(self, richness: float) -> float:
        mean = self.full_mean - richness * self.deviation / len(DECK)
        return self.system.deck_sum - mean * self._cards_per_count

    def shift_of(self, shoe: Counts) -> Floats:
        """The likeliest change to the shoe that keeps its size and adds 1 to the sum of its tags."""
        amounts = np.array(shoe, dtype=float)
        above_mean = self.tags - np.average(self.tags, weights=amounts)
        shift: Floats = amounts * above_mean / (amounts @ above_mean**2)
        return shift

    def shifted(self, shoe: Counts, tag_sum: float) -> Amounts:
        return tuple((shoe + tag_sum * self.shift_of(shoe)).tolist())

    @property
    def _cards_per_count(self) -> float:
        return len(DECK) * (1 if self.system.is_balanced else UNSEEN_SHARE * self.decks)


@lru_cache(maxsize=64)
def counted_shoe(system: System, decks: int) -> CountedShoe:
    return CountedShoe(system, decks)

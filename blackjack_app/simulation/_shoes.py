"""Many shuffled shoes in one array, with the count at every card."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.counting import System
from blackjack_app.domain.shoe import CARDS_RESERVED_PER_HAND
from blackjack_app.domain.spread import MAX_COUNT

from ._arrays import Array
from ._setup import Setup

# Enough for the longest round that seven seats can play, so that the last shoe cannot run off the array.
_SPARE_CARDS = 1_024
# Sorted at one time. So many stay in the processor's cache.
_BLOCK_CARDS = 65_536
_CARD_BITS = np.uint32(0b1111)
_MOST_SEEN = 1_024
# A little over the truth, so that one batch of games is usually enough.
_CARDS_FOR_A_HAND = 2.76


@dataclass(frozen=True, slots=True)
class Counting:
    """A *reading* packs the running count and the number of cards seen into one number, which adds up."""

    weights: Array
    """What each card adds to a reading."""
    start: int
    counts: Array
    """By reading: the count to play by, plus `MAX_COUNT`."""

    def count_at(self, readings: Array) -> Array:
        return self.counts.take(readings, mode="clip")


@lru_cache(maxsize=8)
def counting_for(system: System, decks: int) -> Counting:
    halves = np.array([round(2 * tag) for tag in system.tags])
    reach = round(2 * decks * sum(max(system.tag(card), 0) for card in DECK))
    running = np.arange(-reach, reach + 1, dtype=np.int32)[:, None] + round(2 * system.starting_count(decks))
    unseen = np.maximum(decks * len(DECK) - np.arange(_MOST_SEEN, dtype=np.int32), 1)
    counts = running * len(DECK) // (2 * unseen) if system.is_balanced else running // 2 + 0 * unseen
    table = (np.clip(counts, -MAX_COUNT, MAX_COUNT) + MAX_COUNT).astype(np.uint8)
    return Counting((halves * _MOST_SEEN + 1).astype(np.int32), reach * _MOST_SEEN, table.ravel())


@dataclass(frozen=True, slots=True)
class Shoes:
    cards: Array
    """Shoe after shoe. A round that runs out of cards goes on into the next."""
    readings: Array
    """At each place, the sum of the weights of all cards before it. Only differences mean anything."""
    tops: Array
    """The places from which a game is dealt."""
    depth: int
    """A game goes on while fewer cards than this are dealt."""


def depth_of(setup: Setup) -> int:
    """As `Shoe.after_round` and `Shoe.ready_for` have it. A new shoe is good for one round at least."""
    size = setup.rules.decks * len(DECK)
    cut = -(-round(setup.rules.penetration * 100) * size // 100)
    return max(min(cut, size - _reserve(setup) + 1), 1)


def rounds_in_a_game(setup: Setup) -> float:
    """About so many are dealt from one shuffle to the next."""
    return max(depth_of(setup) / (_CARDS_FOR_A_HAND * (setup.seats + 1)), 1)


def games_in_a_shoe(setup: Setup) -> int:
    """Any stretch of a shuffled shoe is as good as its top, so a shallow game need not waste the rest."""
    return max(setup.rules.decks * len(DECK) // (depth_of(setup) - 1 + _reserve(setup)), 1)


def _reserve(setup: Setup) -> int:
    return CARDS_RESERVED_PER_HAND * (setup.seats + 1)


def shuffled(setup: Setup, games: int, source: np.random.BitGenerator) -> Shoes:
    shoe = np.array([card.points - 1 for card in DECK] * setup.rules.decks, np.uint32)
    per_shoe = games_in_a_shoe(setup)
    shoe_count = -(-games // per_shoe) - (-_SPARE_CARDS // shoe.size)
    cards = np.empty(shoe_count * shoe.size, np.uint8)
    readings = np.zeros(cards.size + 1, np.int32)
    weights = counting_for(setup.system, setup.rules.decks).weights
    step = _BLOCK_CARDS // shoe.size * shoe.size
    for start in range(0, cards.size, step):
        end = min(start + step, cards.size)
        cards[start:end] = block = _shuffled_block(shoe, end - start, source)
        added = weights.take(block, mode="clip")
        added[:1] += readings[start : start + 1]
        np.cumsum(added, out=readings[start + 1 : end + 1])
    which_shoe, which_game = np.divmod(np.arange(games), per_shoe)
    return Shoes(
        cards, readings, which_shoe * shoe.size + which_game * (shoe.size // per_shoe), depth_of(setup)
    )


def _shuffled_block(shoe: Array, size: int, source: np.random.BitGenerator) -> Array:
    """Sorts random keys that carry a card in their low bits, which is faster than swapping cards."""
    keys: Array = source.random_raw(size // 2).view(np.uint32).reshape(-1, shoe.size)
    keys &= ~_CARD_BITS
    keys |= shoe
    keys.sort(axis=1)
    keys &= _CARD_BITS
    return keys.ravel()

"""Every set of cards that a hand can draw without busting, listed once for all hands and shoes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from blackjack_app.domain.hand import ACE_BONUS, BEST_TOTAL

from ._arrays import SIZE, Integers
from ._values import TEN, VALUES

LOW_VALUES = 3
"""Cutting each draw after the threes leaves the fewest distinct halves."""


@dataclass(frozen=True, slots=True)
class Half:
    """One half of every draw: its low cards, or its high cards and its size. Many draws share a half."""

    cards: Integers
    """One column of counts for each distinct half, in the order in which the draws first have them."""
    of_draw: Integers

    def first(self, count: int) -> "Half":
        of_draw = self.of_draw[:count]
        return Half(self.cards[:, : of_draw.max() + 1], of_draw)


@dataclass(frozen=True, slots=True)
class Draws:
    """Sorted by pips, so a hand's draws are a prefix. The first is the empty draw."""

    cards: Integers
    """One column of counts for each draw."""
    pips: Integers
    children: Integers
    """By draw and value: the draw with that card added, or an index past the end."""
    parents: Integers
    """By value and draw: the draw with that card taken out, or an index past the end."""
    levels: tuple[slice, ...]
    """The draws of 0, 1, ... 21 pips."""
    low: Half
    high: Half

    def levels_for(self, hard_total: int) -> tuple[slice, ...]:
        return self.levels[: BEST_TOTAL - hard_total + 1]

    def count_for(self, hard_total: int) -> int:
        return int(self.levels[BEST_TOTAL - hard_total].stop)


@cache
def all_draws() -> Draws:
    draws = [draw for pips in range(BEST_TOTAL + 1) for draw in _partitions(pips, TEN)]
    cards = np.array([[*map(draw.count, VALUES), len(draw)] for draw in draws], dtype=np.intp)
    pips = cards[:, :TEN] @ np.array(VALUES)
    starts = np.searchsorted(pips, range(BEST_TOTAL + 2)).tolist()
    levels = tuple(map(slice, starts, starts[1:]))
    is_low = np.arange(SIZE + 1) < LOW_VALUES
    halves = _half_of(cards * is_low), _half_of(cards * ~is_low)
    children, parents = _neighbours(cards, 1), _neighbours(cards, -1).T.copy()
    return Draws(cards.T.copy(), pips, children, parents, levels, *halves)


@cache
def halves_for(hard_total: int) -> tuple[Half, Half]:
    draws = all_draws()
    count = draws.count_for(hard_total)
    return draws.low.first(count), draws.high.first(count)


@cache
def totals_after(hard_total: int, has_ace: bool) -> Integers:
    """What a hand counts after each of its draws."""
    draws = all_draws()
    count = draws.count_for(hard_total)
    hard_totals = hard_total + draws.pips[:count]
    is_soft = (has_ace | (draws.cards[0, :count] > 0)) & (hard_totals + ACE_BONUS <= BEST_TOTAL)
    totals: Integers = hard_totals + ACE_BONUS * is_soft
    return totals


def _partitions(pips: int, highest: int) -> Iterator[tuple[int, ...]]:
    if pips == 0:
        yield ()
    for value in range(1, min(pips, highest) + 1):
        yield from ((value, *rest) for rest in _partitions(pips - value, value))


def _half_of(cards: Integers) -> Half:
    places: dict[tuple[int, ...], int] = {}
    of_draw = [places.setdefault(tuple(half), len(places)) for half in cards.tolist()]
    return Half(np.array(list(places), dtype=np.intp).T.copy(), np.array(of_draw, dtype=np.intp))


def _neighbours(cards: Integers, change: int) -> Integers:
    # A draw's counts are the digits of one number. The base leaves a digit to spare, so a count
    # that goes below 0 or above 21 names no other draw.
    units = (BEST_TOTAL + 2) ** np.arange(TEN, dtype=np.int64)
    keys = cards[:, :TEN] @ units
    wanted = keys[:, None] + change * units
    order = keys.argsort()
    found = order.take(np.searchsorted(keys, wanted, sorter=order), mode="clip")
    return np.where(keys[found] == wanted, found, len(keys))

"""The chance of each total that the dealer can end on, for many shoes at once."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from blackjack_app.domain.hand import BEST_TOTAL
from blackjack_app.domain.rules import Rules

from ._arrays import SIZE, Floats, Integers, factor_offsets, falling_factorials, hold_blas_to_one_thread
from ._cache_keys import rules_of_dealer
from ._values import ACE, TEN, VALUES, Amounts, hand_of

_LOW_VALUES = 3
"""Cutting each draw after the threes leaves the fewest distinct halves."""
_BLOCK_CELLS = 32_000
"""Draws times shoes in one pass: few enough for the processor's cache, and for every thread to hold."""

_Draw = tuple[int, ...]
_Factor = tuple[int, int]
"""A row of the shoe, and how many cards are drawn from it."""


@dataclass(frozen=True, slots=True)
class _Halves:
    """One half of each draw. Many draws share a half, so its product is worked out once."""

    factors: Integers
    """One column of factors for each distinct half."""
    of_draw: Integers

    def products(self, factors: Floats) -> Floats:
        distinct: Floats = factors.take(self.factors[0], axis=0)
        for rows in self.factors[1:]:
            distinct *= factors.take(rows, axis=0)
        return distinct.take(self.of_draw, axis=0)


@dataclass(frozen=True, slots=True)
class Dealer:
    """All that the dealer can draw to one up card, short of a bust or a natural."""

    natural_card: int | None
    """The hole card that would make a natural."""
    losses: Floats
    """By the player's total and the dealer's ending: 2 for a loss, 1 for a push, 0 for a win."""
    orders: Floats
    """By ending and draw: in how many orders the dealer would take those cards."""
    factor_rows: Integers
    factor_offsets: Integers
    low: _Halves
    high: _Halves

    def endings(self, shoe: Amounts, taken: Integers) -> Floats:
        """By column of cards taken, the chance of each ending. The rest is a bust or a natural."""
        block, table = _BLOCK_CELLS // self.orders.shape[1], falling_factorials(shoe)
        endings = np.empty((taken.shape[1], len(self.orders)))
        for start in range(0, len(endings), block):
            endings[start : start + block] = self._endings_of_block(table, taken[:, start : start + block]).T
        return endings

    def no_natural(self, shoes: Floats) -> Floats:
        if self.natural_card is None:
            return np.ones(shoes.shape[1])
        chances: Floats = 1 - shoes[self.natural_card - 1] / np.maximum(shoes[SIZE], 1)
        return chances

    def stand_returns(self, totals: Integers, endings: Floats, no_natural: Floats) -> Floats:
        """What comes back, stake included, for one unit that stands on each total."""
        returns: Floats = 2 * no_natural - np.vecdot(self.losses.take(totals, axis=0), endings)
        return returns

    def _endings_of_block(self, table: Floats, taken: Integers) -> Floats:
        factors = table.take(taken.take(self.factor_rows, axis=0) + self.factor_offsets)
        chances = self.low.products(factors)
        chances *= self.high.products(factors)
        return self.orders @ chances


def natural_card(rules: Rules, up: int | None) -> int | None:
    return {ACE: TEN, TEN: ACE}.get(up or 0) if rules.has_naturals else None


@lru_cache(maxsize=256)
def dealer_for(rules: Rules, up: int | None) -> Dealer:
    return _build(rules_of_dealer(rules), up)


@cache
def _build(rules: Rules, up: int | None) -> Dealer:
    hold_blas_to_one_thread()
    draws, totals, orders = zip(*_standing_draws(rules, up), strict=True)
    endings = np.unique(totals)
    lows, highs = zip(*map(_halves_of, draws), strict=True)
    # The first factor draws nothing and so is 1: it pads the shorter halves.
    factors = sorted({(0, 0)}.union(*lows, *highs))
    rows, drawn = np.array(factors).T
    return Dealer(
        natural_card=natural_card(rules, up),
        losses=_losses(rules, endings),
        orders=(endings[:, None] == totals) * np.array(orders, dtype=float),
        factor_rows=rows.copy(),
        factor_offsets=factor_offsets(rows, drawn)[:, None],
        low=_index_halves(lows, factors),
        high=_index_halves(highs, factors),
    )


def _standing_draws(rules: Rules, up: int | None) -> list[tuple[_Draw, int, int]]:
    """Each set of cards that the dealer stands on, with its total and its number of orders."""
    shown = () if up is None else (up,)
    standing = []
    drawing: Counter[_Draw] = Counter({(): 1})
    while drawing:
        longer: Counter[_Draw] = Counter()
        for draw, orders in drawing.items():
            hand = hand_of(shown + draw)
            if rules.dealer_draws(hand):
                longer.update({tuple(sorted((*draw, value))): orders for value in VALUES})
            elif not hand.is_bust and not (rules.has_naturals and hand.is_two_card_21):
                standing.append((draw, hand.total, orders))
        drawing = longer
    return standing


def _halves_of(draw: _Draw) -> tuple[tuple[_Factor, ...], tuple[_Factor, ...]]:
    factors = [(value - 1, count) for value, count in Counter(draw).items()]
    low = tuple(factor for factor in factors if factor[0] < _LOW_VALUES)
    return low, (*factors[len(low) :], (SIZE, len(draw)))


def _index_halves(halves: tuple[tuple[_Factor, ...], ...], factors: list[_Factor]) -> _Halves:
    places = {half: place for place, half in enumerate(dict.fromkeys(halves))}
    columns = np.zeros((max(map(len, places)), len(places)), dtype=np.intp)
    for half, place in places.items():
        columns[: len(half), place] = [factors.index(factor) for factor in half]
    return _Halves(columns, np.array([places[half] for half in halves]))


def _losses(rules: Rules, endings: Integers) -> Floats:
    totals = np.arange(BEST_TOTAL + 1)[:, None]
    losses: Floats = 2.0 * (endings > totals) + (endings == totals) * (not rules.player_wins_ties)
    return losses

"""The chance of each total that the dealer can end on, for many shoes at once."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from blackjack_app.domain.hand import BEST_TOTAL
from blackjack_app.domain.rules import Rules

from ._arrays import SIZE, Floats, Integers, factor_offsets, falling_factorials, hold_blas_to_one_thread
from ._cache_keys import rules_of_dealer
from ._draws import LOW_VALUES, Half
from ._values import ACE, TEN, VALUES, Amounts, hand_of

CHARLIE = BEST_TOTAL + 1
"""The score of a hand that beats every ending."""

_BLOCK_CELLS = 32_000
"""Draws times shoes in one pass: few enough for the processor's cache, and for every thread to hold."""

_Draw = tuple[int, ...]
_Factor = tuple[int, int]
"""A row of the shoe, and how many cards are drawn from it."""


@dataclass(frozen=True, slots=True)
class _Halves:
    """One half of each of the dealer's draws. Many share a half, so its product is worked out once."""

    rows: Integers
    offsets: Integers
    """With `rows`, each factor's place in the table of falling factorials."""
    factors: Integers
    """One column of factors for each distinct half."""
    of_draw: Integers

    def products(self, factorials: Floats, taken: Half) -> "_Products":
        factors = factorials.take(taken.cards.take(self.rows, axis=0) + self.offsets)
        table: Floats = factors.take(self.factors[0], axis=0)
        for rows in self.factors[1:]:
            table *= factors.take(rows, axis=0)
        return _Products(table.T.copy(), self.of_draw, taken.of_draw)


@dataclass(frozen=True, slots=True)
class _Products:
    table: Floats
    """By the player's distinct half and the dealer's."""
    of_draw: Integers
    of_shoe: Integers

    def of_shoes(self, shoes: Integers) -> "_Products":
        return _Products(self.table, self.of_draw, self.of_shoe.take(shoes))

    def spread(self, draws: slice, shoes: slice) -> Floats:
        # Taking whole rows twice is much quicker than taking columns, and clipping skips a bounds check.
        by_half = self.table.take(self.of_shoe[shoes], axis=0, mode="clip").T
        return by_half.take(self.of_draw[draws], axis=0, mode="clip")


@dataclass(frozen=True, slots=True)
class DrawChances:
    """The chance of each of the dealer's draws in one order, from each shoe that a hand can leave.

    Whole, it would take up to 25 MB, so it is kept as two factors and multiplied out in blocks.
    """

    low: _Products
    high: _Products

    def of_shoes(self, shoes: Integers) -> "DrawChances":
        return DrawChances(self.low.of_shoes(shoes), self.high.of_shoes(shoes))

    def summed(self, weights: Floats) -> Floats:
        """By row of `weights` and shoe. Weights are for the last draws, and any before them count 0."""
        sums = np.empty((len(weights), len(self.low.of_shoe)))
        draws, width = slice(-weights.shape[1], None), _BLOCK_CELLS // weights.shape[1]
        for start in range(0, sums.shape[1], width):
            shoes = slice(start, start + width)
            chances = self.low.spread(draws, shoes)
            chances *= self.high.spread(draws, shoes)
            sums[:, shoes] = weights @ chances
        return sums


@dataclass(frozen=True, slots=True, eq=False)
class Dealer:
    """All that the dealer can draw to one up card, short of a bust or a natural, by rising total."""

    natural_card: int | None
    """The hole card that would make a natural."""
    losses: Floats
    """By the player's score and the dealer's ending: 2 for a loss, 1 for a push, 0 for a win."""
    orders: Floats
    """By ending and draw: in how many orders the dealer would take those cards."""
    cards: Integers
    """One column of counts for each draw."""
    low: _Halves
    high: _Halves

    def draw_chances(self, shoe: Amounts, low: Half, high: Half) -> DrawChances:
        """After each of the player's draws, given by their halves, has left the shoe."""
        factorials = falling_factorials(shoe)
        return DrawChances(self.low.products(factorials, low), self.high.products(factorials, high))

    def endings(self, chances: DrawChances) -> Floats:
        """By shoe, the chance of each ending. The rest is a bust or a natural."""
        return chances.summed(self.orders).T.copy()

    def no_natural(self, shoes: Floats) -> Floats:
        if self.natural_card is None:
            return np.ones(shoes.shape[1])
        chances: Floats = 1 - shoes[self.natural_card - 1] / np.maximum(shoes[SIZE], 1)
        return chances

    def stand_returns(self, scores: Integers, endings: Floats, no_natural: Floats) -> Floats:
        """What comes back, stake included, for one unit that stands on each score."""
        returns: Floats = 2 * no_natural - np.vecdot(self.losses.take(scores, axis=0), endings)
        return returns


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
    return Dealer(
        natural_card=natural_card(rules, up),
        losses=_losses(rules, endings),
        orders=(endings[:, None] == totals) * np.array(orders, dtype=float),
        cards=np.array([[*map(draw.count, VALUES), len(draw)] for draw in draws], dtype=np.intp).T,
        low=_index_halves(lows),
        high=_index_halves(highs),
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
    return sorted(standing, key=lambda each: each[1])


def _halves_of(draw: _Draw) -> tuple[tuple[_Factor, ...], tuple[_Factor, ...]]:
    factors = [(value - 1, count) for value, count in Counter(draw).items()]
    low = tuple(factor for factor in factors if factor[0] < LOW_VALUES)
    return low, (*factors[len(low) :], (SIZE, len(draw)))


def _index_halves(halves: tuple[tuple[_Factor, ...], ...]) -> _Halves:
    # The first factor draws nothing and so is 1: it pads the shorter halves.
    factors = sorted({(0, 0)}.union(*halves))
    rows, drawn = np.array(factors).T
    places = {half: place for place, half in enumerate(dict.fromkeys(halves))}
    columns = np.zeros((max(map(len, places)), len(places)), dtype=np.intp)
    for half, place in places.items():
        columns[: len(half), place] = [factors.index(factor) for factor in half]
    of_draw = np.array([places[half] for half in halves])
    return _Halves(rows.copy(), factor_offsets(rows, drawn)[:, None], columns, of_draw)


def _losses(rules: Rules, endings: Integers) -> Floats:
    totals = np.arange(CHARLIE + 1)[:, None]
    losses: Floats = 2.0 * (endings > totals) + (endings == totals) * (not rules.player_wins_ties)
    return losses

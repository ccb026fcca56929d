"""The value of each of a cell's moves against the count.

Against one up card, five shoes are solved, from poor to rich. Each hand's values lie on the polynomial
through them, read where the cards that are left without that hand have the count in question.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

import numpy as np

from blackjack_app.domain.counting import System
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._advice import insurance_value, solve_moves_on
from ._arrays import Floats
from ._cells import Cell, Kind, cell_hands, cell_moves, off_the_top, three_card_hands, ways_to_deal
from ._counted_shoes import counted_shoe
from ._hands import Hands
from ._long_hands import PLAIN
from ._strategy import HandValues
from ._values import ACE, TEN, Amounts, full_counts, without

_REACH = 13.0
"""In richness: past the last index, since a hand's own cards move the count."""
_POINTS = np.array([-1, -0.5, 0, 0.5, 1])
_TO_COEFFICIENTS = np.linalg.inv(np.vander(_POINTS, increasing=True))
_STIFF_TOTALS = range(12, 17)

Curves = Mapping[Move, Floats]
_Weights = Mapping[tuple[int, ...], float]


@dataclass(frozen=True)
class CountedColumn:
    """All cells against one up card."""

    rules: Rules
    system: System
    up: int | None
    solved: tuple[HandValues, ...]
    """One for each of the five shoes."""

    def curves(self, cell: Cell, counts: Floats) -> Curves:
        hands = cell_hands(self.rules, cell)
        curves = self._average(hands, cell_moves(self.rules, cell, next(iter(hands))), counts)
        if cell.kind is Kind.HARD and cell.total in _STIFF_TOTALS:
            # These are often drawn to, with small cards that would have helped a hit. So standing's lead
            # over hitting, which a longer hand also has to know, takes in the hands of three cards.
            longer = self._average(self._dealt([*hands, *three_card_hands(cell)]), PLAIN, counts)
            curves[Move.STAND] = curves[Move.HIT] + longer[Move.STAND] - longer[Move.HIT]
        return curves

    def _dealt(self, hands: list[tuple[int, ...]]) -> _Weights:
        shoe = without(full_counts(self.rules.decks), self.up)
        return {hand: ways_to_deal(shoe, hand) / comb(sum(shoe), len(hand)) for hand in hands}

    def _average(self, hands: _Weights, moves: tuple[Move, ...], counts: Floats) -> dict[Move, Floats]:
        solved = [[values_of(hand, moves) for values_of in self.solved] for hand in hands]
        values = np.array([[[point[move] for move in moves] for point in hand] for hand in solved])
        powers = self._places(hands, counts)[:, :, None] ** np.arange(len(_POINTS))
        average = np.average(powers @ _TO_COEFFICIENTS @ values, axis=0, weights=list(hands.values()))
        return dict(zip(moves, average.T, strict=True))

    def _places(self, hands: _Weights, counts: Floats) -> Floats:
        """By hand and count, where among the five shoes to read, from -1 to 1."""
        counted, shoe = counted_shoe(self.system, self.rules.decks), full_counts(self.rules.decks)
        left = np.array([without(shoe, self.up, *hand) for hand in hands])
        means = [counted.mean_tag_at(counts, (*hand, *filter(None, [self.up]))) for hand in hands]
        wanted = left.sum(axis=1, keepdims=True) * np.array(means)
        places: Floats = (wanted - (left @ counted.tags)[:, None]) / _richest(self.rules, self.system)
        return places


def whole_column(rules: Rules, system: System, up: int | None) -> CountedColumn:
    solved = (Hands(rules, up, shoe).values for shoe in _shoes(rules, system, up))
    return CountedColumn(rules, system, up, tuple(solved))


def column_on_demand(rules: Rules, system: System, up: int | None) -> CountedColumn:
    """Gives the same curves, and solves only the hands that it is asked for."""

    def solver(shoe: Amounts) -> HandValues:
        return lambda hand, moves: solve_moves_on(without(shoe, *hand), off_the_top(rules, hand, up), moves)[
            1
        ]

    return CountedColumn(rules, system, up, tuple(map(solver, _shoes(rules, system, up))))


def insurance_curves(rules: Rules, system: System, counts: Floats) -> Curves:
    counted, shoe = counted_shoe(system, rules.decks), without(full_counts(rules.decks), ACE)
    shifts = sum(shoe) * counted.mean_tag_at(counts, (ACE,)) - counted.tags @ shoe
    tens = (shoe[TEN - 1] + shifts * counted.shift_of(shoe)[TEN - 1]) / sum(shoe)
    return {Move.INSURE: insurance_value(tens), Move.DECLINE: np.zeros_like(tens)}


def _richest(rules: Rules, system: System) -> float:
    """What the richest of the five shoes adds to the sum of the tags."""
    return -_REACH * rules.decks * counted_shoe(system, rules.decks).deviation


def _shoes(rules: Rules, system: System, up: int | None) -> list[Amounts]:
    counted, shoe = counted_shoe(system, rules.decks), without(full_counts(rules.decks), up)
    return [counted.shifted(shoe, point * _richest(rules, system)) for point in _POINTS]

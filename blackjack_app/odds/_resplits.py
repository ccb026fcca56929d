"""How resplits reduce to a few single hands.

Under a fixed strategy split hands are exchangeable, so all that matters is the run of their second
cards. With t for "this card is a pair card", each run's chance is a polynomial in t, and t^a stands
for a hand played with a further pair cards out of the shoe.
"""

from collections.abc import Iterator
from functools import cache
from math import comb

import numpy as np

from ._arrays import Floats

MAX_GONE = 4
"""The highest power of t in a split to four hands."""


@cache
def hand_weights(waiting: int, splits_left: int) -> Floats:
    """What `waiting` lone pair cards are worth if they resplit whenever they may.

    By further pair cards gone: the weight of a hand with any second card, and the weight of a hand
    whose second card is a pair card.
    """
    weights = np.zeros((MAX_GONE + 1, 2))
    for pairs, others, left in _runs(waiting, splits_left, 0, 0):
        if others:
            weights += others * np.outer(_run_chance(pairs, others - 1), (1, -1))
        if left:
            weights += left * np.outer(_run_chance(pairs, others), (1, 0))
    return weights


def _runs(waiting: int, splits_left: int, pairs: int, others: int) -> Iterator[tuple[int, int, int]]:
    """Each run until no hand waits or none may split: its pair cards, its others, the hands left."""
    if not waiting or not splits_left:
        yield pairs, others, waiting
        return
    yield from _runs(waiting + 1, splits_left - 1, pairs + 1, others)
    yield from _runs(waiting - 1, splits_left, pairs, others + 1)


def _run_chance(pairs: int, others: int) -> Floats:
    """The coefficients of t^pairs (1 - t)^others."""
    coefficients = np.zeros(MAX_GONE + 1)
    for power in range(others + 1):
        coefficients[pairs + power] = (-1) ** power * comb(others, power)
    return coefficients

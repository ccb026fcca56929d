"""What the array code shares: types, falling factorials and the limit on BLAS."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ._values import Amounts

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

SIZE = 10
"""Many sets of cards are held one to a column: ten rows of counts, then this row with their sum."""

MAX_TAKEN = 21
"""The most cards that a hand can take: all aces."""
MAX_DRAWN = 12
"""The most that the dealer can draw: six aces to a soft 17, a five, and five more aces."""

_ROWS = np.arange(SIZE + 1)[:, None]
_GONE = np.arange(MAX_DRAWN)[:, None, None] + np.arange(MAX_TAKEN + 1)


def column_of(shoe: Amounts) -> Floats:
    return np.array((*shoe, sum(shoe)), dtype=float)[:, None]


def left_after(shoe: Amounts, taken: Integers) -> Floats:
    """A draw that the shoe cannot supply is reached with chance 0, so its column need only be finite."""
    left: Floats = np.maximum(column_of(shoe) - taken, 0)
    return left


def falling_factorials(shoe: Amounts) -> Floats:
    """A flat table of the factors of a draw's chance from this shoe; see `factor_offsets`."""
    table = np.ones((MAX_DRAWN + 1, SIZE + 1, MAX_TAKEN + 1))
    np.maximum(column_of(shoe) - _GONE, 0).cumprod(axis=0, out=table[1:])
    # Where the shoe is smaller than the draw, some count is too, and its factor is already 0.
    table[:, SIZE] = 1 / np.maximum(table[:, SIZE], 1)
    return table.ravel()


def factor_offsets(rows: Integers, drawn: Integers) -> Integers:
    """Add how many cards were taken from a row, leaving x, to find x(x-1)... over `drawn` terms.

    For the size row the table has its inverse.
    """
    offsets: Integers = (drawn * (SIZE + 1) + rows) * (MAX_TAKEN + 1)
    return offsets


def order_chances(shoe: Amounts, draws: Integers) -> Floats:
    """The chance that the next cards are those of each column, in one given order."""
    table = np.ones((SIZE + 1, MAX_TAKEN + 1))
    np.maximum(column_of(shoe) - np.arange(MAX_TAKEN), 0).cumprod(axis=1, out=table[:, 1:])
    factors = table.take(draws + _ROWS * (MAX_TAKEN + 1))
    chances: Floats = factors[:SIZE].prod(axis=0) / np.maximum(factors[SIZE], 1)
    return chances


@cache
def hold_blas_to_one_thread() -> None:
    """The products here are so small that more threads only take cores from other requests."""
    threadpool_limits(limits=1, user_api="blas")

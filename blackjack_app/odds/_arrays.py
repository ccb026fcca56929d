"""What the array code shares: types, falling factorials and the limit on BLAS."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ._values import Counts

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

SIZE = 10
"""Many sets of cards are held one to a column: ten rows of counts, then this row with their sum."""

MAX_CARDS = 512
"""More than eight decks, a spare deck and the padding of a thin shoe together."""
MAX_DRAWN = 32
"""More than one hand and the other cards of its split can take."""


def column_of(counts: Counts) -> Integers:
    return np.array((*counts, sum(counts)), dtype=np.intp)[:, None]


@cache
def falling_factorials() -> Floats:
    """A flat table that turns counts into the factors of a draw's chance; see `factor_offsets`."""
    terms = np.maximum(np.arange(MAX_CARDS) - np.arange(MAX_DRAWN - 1)[:, None], 0.0)
    products = np.vstack([np.ones(MAX_CARDS), terms.cumprod(axis=0)])
    # Where the shoe is smaller than the draw, some count is too, and its factor is already 0.
    return np.vstack([products, 1 / np.maximum(products, 1)]).ravel()


def factor_offsets(rows: Integers, drawn: Integers) -> Integers:
    """Add a count x to find x(x-1)... over `drawn` terms in the table, inverted for the size row."""
    offsets: Integers = (drawn + MAX_DRAWN * (rows == SIZE)) * MAX_CARDS
    return offsets


def order_chances(shoe: Counts, draws: Integers) -> Floats:
    """The chance that the next cards are those of each column, in one given order."""
    offsets = factor_offsets(np.arange(SIZE + 1)[:, None], draws)
    chances: Floats = falling_factorials().take(offsets + column_of(shoe)).prod(axis=0)
    return chances


@cache
def hold_blas_to_one_thread() -> None:
    """The products here are so small that more threads only take cores from other requests."""
    threadpool_limits(limits=1, user_api="blas")

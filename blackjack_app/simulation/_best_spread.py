"""The spread with the highest SCORE: it bets in proportion to the edge, between one unit and a top bet."""

import numpy as np

from blackjack_app.domain.spread import Spread

from ._arrays import Array
from ._totals import SimulationTotals, Sums

# The edge at a rarer count is mostly noise.
_LEAST_SHARE = 0.001
_SCALES_TRIED = 400


def best_spread(totals: SimulationTotals, top: int, *, sits_out: bool) -> Spread | None:
    """`None` if no spread wins. With `sits_out`, it bets nothing where the house has the edge."""
    by_count = totals.usual(_LEAST_SHARE).by_count
    shares = np.array([sums.rounds for sums in by_count.values()]) / totals.rounds
    edges = _rising_edges(list(by_count.values()))
    squares = np.array([sums.deviation**2 + sums.value**2 for sums in by_count.values()])
    if edges[-1] <= 0:
        return None
    # From a top bet only at the best count, to one wherever there is an edge.
    scales = top / np.geomspace(edges[-1], edges[edges > 0][0] / 2, _SCALES_TRIED)
    bets = np.clip(np.rint(scales[:, None] * edges * squares.mean() / squares), 1, top)
    bets = np.maximum.accumulate(bets, axis=1) * (edges > 0 if sits_out else 1)
    values = (bets * shares * edges).sum(axis=1)
    best = np.argmax(values / np.sqrt((bets**2 * shares * squares).sum(axis=1)))
    return Spread.of(dict(zip(by_count, map(int, bets[best]), strict=True))) if values[best] > 0 else None


def _rising_edges(sums: list[Sums]) -> Array:
    """The edge rises with the count, so neighbours that noise has put out of order share their mean."""
    pools: list[tuple[Sums, int]] = []
    for pooled in sums:
        width = 1
        while pools and pools[-1][0].value > pooled.value:
            before, its_width = pools.pop()
            pooled, width = before + pooled, its_width + width
        pools.append((pooled, width))
    return np.repeat([pooled.value for pooled, _ in pools], [width for _, width in pools])

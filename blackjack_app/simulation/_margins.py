"""The ± of the figures that depend on how often each count came.

A count lasts for many rounds, so for that these take a whole shoe as one observation.
They err on the wide side.
"""

from math import sqrt

from blackjack_app.domain.spread import Spread

from ._arrays import UNIT
from ._setup import Setup
from ._shoes import rounds_in_a_game
from ._spread_result import SURE_ERRORS
from ._totals import SimulationTotals, total


def share_margin(setup: Setup, share: float, rounds: int) -> float:
    return SURE_ERRORS * sqrt(share * (1 - share) * rounds_in_a_game(setup) / rounds)


def deviation_margin(setup: Setup, totals: SimulationTotals, spread: Spread) -> float:
    """For the standard deviation of a round, in units."""
    by_count = [sums.betting(spread.units_at(count)) for count, sums in totals.by_count.items()]
    whole = total(by_count)
    if not whole.deviation:
        return 0.0
    explained = sum(sums.squares**2 / sums.rounds for sums in by_count)
    within_counts = max(whole.fourths - explained, 0)
    between_counts = max(explained - whole.squares**2 / whole.rounds, 0)
    variance_error = sqrt(within_counts + between_counts * rounds_in_a_game(setup)) / (whole.rounds * UNIT**2)
    return SURE_ERRORS * variance_error / (2 * whole.deviation)

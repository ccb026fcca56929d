"""Simulations that are stored without waiting for them."""

from functools import cache

from django.utils import timezone

from blackjack_app.domain.rules import CASINO
from blackjack_app.lab.services import _store_simulation
from blackjack_app.simulation import CHUNK_ROUNDS, Setup, SimulationTotals, Sums, simulate

STANDARD = Setup(CASINO)


def totals_of(edges, chunks=100):
    """Made up: for each count its share and its edge. Every round wins or loses one unit."""
    rounds = {count: round(share * chunks * CHUNK_ROUNDS) for count, (share, _) in edges.items()}
    return SimulationTotals(
        {count: Sums(n, round(10 * n * edges[count][1]), 100 * n, 10_000 * n) for count, n in rounds.items()}
    )


# With 1 unit up to +1 and 10 from +2, a round is worth 0.015 units and its mean square is 10.9.
SIMPLE = {-1: (0.4, -0.015), 0: (0.3, -0.002), 1: (0.2, 0.008), 2: (0.1, 0.02)}


def store(setup=STANDARD, edges=SIMPLE, chunks=100, now=None):
    _store_simulation(setup=setup, totals=totals_of(edges, chunks), now=now or timezone.now())


@cache
def simulated(setup, rounds, seed=0):
    return sum(simulate(setup, rounds, seed=seed), SimulationTotals())

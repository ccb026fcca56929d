"""Simulations for the lab. A request stores the chunks that are ready and asks for more, and never waits."""

from datetime import datetime, timedelta

from blackjack_app.core.errors import BusyError
from blackjack_app.core.outages import skipped_in_an_outage
from blackjack_app.core.rate_limits import Limit
from blackjack_app.core.transactions import write_transaction
from blackjack_app.models import Simulation
from blackjack_app.simulation import (
    CHUNK_ROUNDS,
    Background,
    Setup,
    SimulationTotals,
    WorkerError,
    solve_and_play_chunk,
)
from blackjack_app.strategy.errors import StrategyError

from .errors import LabError
from .queries import columns_of, stored_totals

# Only a game that nobody has simulated counts, so this is room for a class of 50 to try 20 each.
_NEW_SIMULATIONS = Limit(LabError.TOO_MANY_SIMULATIONS, attempts=1_000, window=timedelta(hours=1))
_MAX_WAITED_FOR = 200
_BUSY_SECONDS = 5

_background = Background(solve_and_play_chunk)


def advance_simulation(*, setup: Setup, client_ip: str, now: datetime) -> SimulationTotals:
    """All that is known of this game so far, which is no rounds at first. Ask again to keep it going."""
    stored = stored_totals(setup)
    chunks = stored.rounds // CHUNK_ROUNDS
    if chunks >= Simulation.CHUNKS:
        return stored
    if not chunks and setup not in _background:
        _admit(client_ip, now)
    try:
        ready = _background.collect(setup, range(chunks, Simulation.CHUNKS))
    except WorkerError:
        raise BusyError(LabError.SIMULATION_FAILED, wait_seconds=_BUSY_SECONDS) from None
    totals = sum(ready, stored)
    if ready:
        with skipped_in_an_outage():
            _store_simulation(setup=setup, totals=totals, now=now)
    return totals


def store_uncollected_chunks(*, now: datetime) -> None:
    """Those that were played for a reader who has left."""
    for setup, (first, ready) in _background.uncollected().items():
        stored = stored_totals(setup)
        if (known := stored.rounds // CHUNK_ROUNDS - first) >= 0 and ready[known:]:
            _store_simulation(setup=setup, totals=sum(ready[known:], stored), now=now)


def _store_simulation(*, setup: Setup, totals: SimulationTotals, now: datetime) -> None:
    """`totals` is the sum of the first chunks. They are the same for everyone, so the longest sum wins."""
    game, chunks = columns_of(setup), totals.rounds // CHUNK_ROUNDS
    progress = {"chunks": chunks, "sums": totals.as_json(), "changed_at": now}
    with write_transaction():
        if not Simulation.objects.filter(**game, chunks__lt=chunks).update(**progress):
            Simulation.objects.bulk_create([Simulation(**game, **progress)], ignore_conflicts=True)


def _admit(client_ip: str, now: datetime) -> None:
    if _background.waited_for() >= _MAX_WAITED_FOR:
        raise BusyError(StrategyError.SOLVER_BUSY, wait_seconds=_BUSY_SECONDS)
    with skipped_in_an_outage():
        _NEW_SIMULATIONS.spend(client_ip, now=now)

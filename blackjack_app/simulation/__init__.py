"""Plays millions of rounds, and says what a bet spread wins and risks. See `docs/reference/simulation.md`."""

from ._background import Background
from ._best_spread import best_spread
from ._chunks import CHUNK_ROUNDS, solve_and_play_chunk
from ._margins import deviation_margin, share_margin
from ._parallel import simulate
from ._setup import Setup, Strategy
from ._spread_result import SURE_ERRORS, SpreadResult
from ._totals import SimulationTotals, Sums
from ._worker import WorkerError

__all__ = [
    "CHUNK_ROUNDS",
    "SURE_ERRORS",
    "Background",
    "Setup",
    "SimulationTotals",
    "SpreadResult",
    "Strategy",
    "Sums",
    "WorkerError",
    "best_spread",
    "deviation_margin",
    "share_margin",
    "simulate",
    "solve_and_play_chunk",
]

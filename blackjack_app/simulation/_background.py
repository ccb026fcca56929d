"""Plays chunks for a server's pages, in one process of low priority, for as long as somebody asks."""

import logging
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile
from threading import Condition, Thread
from time import monotonic

from ._chunks import solve_and_play_chunk
from ._setup import Setup
from ._tally import Tally
from ._worker import Worker, WorkerError

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Job:
    wanted: range = range(0)
    asked_at: float = 0.0
    played: dict[int, Tally] = field(default_factory=dict)
    has_failed: bool = False

    @property
    def missing(self) -> int | None:
        return next((number for number in self.wanted if number not in self.played), None)


class Background:
    """No call waits for the process. It starts with the first request, and ends when left idle."""

    def __init__(self, *, patience_seconds: float = 6, idle_seconds: float = 60) -> None:
        self._patience_seconds, self._idle_seconds = patience_seconds, idle_seconds
        self._jobs: dict[Setup, _Job] = {}
        self._changed = Condition()
        self._is_running = False

    def __contains__(self, setup: Setup) -> bool:
        return setup in self._jobs

    def waited_for(self) -> int:
        with self._changed:
            return sum(map(self._is_waited_for, self._jobs.values()))

    def collect(self, setup: Setup, wanted: range) -> list[Tally]:
        """Those of the wanted chunks that are ready, from the first on. The rest are played next."""
        with self._changed:
            self._forget_the_old()
            job = self._jobs.setdefault(setup, _Job())
            if job.has_failed:
                del self._jobs[setup]
                raise WorkerError
            job.wanted, job.asked_at = wanted, monotonic()
            job.played = {number: tally for number, tally in job.played.items() if number >= wanted.start}
            self._changed.notify()
            if not self._is_running:
                Thread(target=self._run, name="simulations", daemon=True).start()
                self._is_running = True
            return [job.played[number] for number in takewhile(job.played.__contains__, wanted)]

    def _run(self) -> None:
        while turn := self._next_turn(is_last_look=True):
            try:
                with closing(Worker(gives_way=True)) as worker:
                    while turn:
                        setup, job, number = turn
                        tally = worker.call(solve_and_play_chunk, setup, number)
                        with self._changed:
                            job.played[number] = tally
                        turn = self._next_turn()
            except (WorkerError, OSError):
                logger.exception("A simulation's process failed.")
                assert turn is not None
                turn[1].has_failed = True

    def _next_turn(self, *, is_last_look: bool = False) -> tuple[Setup, _Job, int] | None:
        with self._changed:
            turn = self._changed.wait_for(self._most_needed, 0 if is_last_look else self._idle_seconds)
            self._forget_the_old()
            if is_last_look and not turn:
                self._is_running = False
            return turn

    def _most_needed(self) -> tuple[Setup, _Job, int] | None:
        """The simulation that has the fewest chunks, so that everyone's first figures come first."""
        waited_for = ((setup, job) for setup, job in self._jobs.items() if self._is_waited_for(job))
        turns = [(setup, job, number) for setup, job in waited_for if (number := job.missing) is not None]
        return min(turns, key=lambda turn: turn[2], default=None)

    def _is_waited_for(self, job: _Job) -> bool:
        return not job.has_failed and monotonic() - job.asked_at < self._patience_seconds

    def _forget_the_old(self) -> None:
        since = monotonic() - self._idle_seconds
        self._jobs = {setup: job for setup, job in self._jobs.items() if job.asked_at > since}

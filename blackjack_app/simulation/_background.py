"""Does long work for a server's pages, in one process of low priority, for as long as somebody asks."""

import logging
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile
from threading import Condition, Thread
from time import monotonic
from typing import Generic, TypeVar

from ._worker import Worker, WorkerError

logger = logging.getLogger(__name__)

Work = TypeVar("Work", bound=Hashable)
Part = TypeVar("Part")


@dataclass(slots=True)
class _Job(Generic[Part]):
    wanted: range = range(0)
    asked_at: float = 0.0
    done: dict[int, Part] = field(default_factory=dict)
    has_failed: bool = False
    has_news: bool = False

    @property
    def ready(self) -> list[Part]:
        return [self.done[number] for number in takewhile(self.done.__contains__, self.wanted)]

    @property
    def missing(self) -> int | None:
        return next((number for number in self.wanted if number not in self.done), None)


class Background(Generic[Work, Part]):
    """No call waits for the process. It starts with the first request, and ends when left idle."""

    def __init__(
        self,
        do_part: Callable[[Work, int], Part],
        *,
        in_turns: bool = True,
        timeout_seconds: float = 6,
        idle_seconds: float = 60,
    ) -> None:
        """`in_turns` suits work whose first parts are of use. Otherwise the jobs go one by one."""
        self._do_part, self._in_turns = do_part, in_turns
        self._timeout_seconds, self._idle_seconds = timeout_seconds, idle_seconds
        self._jobs: dict[Work, _Job[Part]] = {}
        self._changed = Condition()
        self._is_running = False

    def __contains__(self, work: Work) -> bool:
        return work in self._jobs

    def waited_for(self) -> int:
        with self._changed:
            return sum(map(self._is_waited_for, self._jobs.values()))

    def collect(self, work: Work, wanted: range) -> list[Part]:
        """Those of the wanted parts that are ready, from the first on. The rest are done next."""
        with self._changed:
            self._forget_the_old()
            job = self._jobs.setdefault(work, _Job())
            if job.has_failed:
                del self._jobs[work]
                raise WorkerError
            job.wanted, job.asked_at, job.has_news = wanted, monotonic(), False
            job.done = {number: part for number, part in job.done.items() if number >= wanted.start}
            self._changed.notify()
            if not self._is_running:
                Thread(target=self._run, name="background", daemon=True).start()
                self._is_running = True
            return job.ready

    def uncollected(self) -> dict[Work, tuple[int, list[Part]]]:
        """For each job with new parts that nobody came for: the first one's number, and the ready ones.

        It keeps no job going.
        """
        with self._changed:
            left = {work: job for work, job in self._jobs.items() if not self._is_waited_for(job)}
            found = {work: (job.wanted.start, job.ready) for work, job in left.items() if job.has_news}
            for job in left.values():
                job.has_news = False
            return found

    def _run(self) -> None:
        while turn := self._next_turn(is_last_look=True):
            try:
                with closing(Worker(gives_way=True)) as worker:
                    while turn:
                        work, job, number = turn
                        part = worker.call(self._do_part, work, number)
                        with self._changed:
                            job.done[number], job.has_news = part, True
                        turn = self._next_turn()
            except (WorkerError, OSError):
                logger.exception("The process for long calculations failed.")
                assert turn is not None
                turn[1].has_failed = True

    def _next_turn(self, *, is_last_look: bool = False) -> tuple[Work, _Job[Part], int] | None:
        with self._changed:
            turn = self._changed.wait_for(self._most_needed, 0 if is_last_look else self._idle_seconds)
            self._forget_the_old()
            if is_last_look and not turn:
                self._is_running = False
            return turn

    def _most_needed(self) -> tuple[Work, _Job[Part], int] | None:
        waited_for = ((work, job) for work, job in self._jobs.items() if self._is_waited_for(job))
        turns = [(work, job, number) for work, job in waited_for if (number := job.missing) is not None]
        return (min if self._in_turns else max)(turns, key=lambda turn: turn[2], default=None)

    def _is_waited_for(self, job: _Job[Part]) -> bool:
        return not job.has_failed and monotonic() - job.asked_at < self._timeout_seconds

    def _forget_the_old(self) -> None:
        since = monotonic() - self._idle_seconds
        self._jobs = {work: job for work, job in self._jobs.items() if job.asked_at > since}

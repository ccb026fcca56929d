"""A whole simulation, on several cores."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from queue import SimpleQueue

from ._chunks import CHUNK_ROUNDS, play_chunk
from ._plan import plan_for
from ._setup import Setup
from ._totals import SimulationTotals
from ._worker import Worker


def simulate(setup: Setup, rounds: int, *, seed: int = 0, workers: int = 1) -> Iterator[SimulationTotals]:
    """The chunks, which add up to exactly `rounds`. They are the same with any number of workers."""
    sizes = [min(CHUNK_ROUNDS, rounds - start) for start in range(0, rounds, CHUNK_ROUNDS)]
    workers = min(workers, len(sizes))
    if workers == 1:
        yield from (play_chunk(plan_for(setup), seed, *chunk) for chunk in enumerate(sizes))
        return
    with ExitStack() as stack:
        idle: SimpleQueue[Worker] = SimpleQueue()
        for _ in range(workers):
            idle.put(stack.enter_context(closing(Worker())))
        plan = plan_for(setup)

        def play(number: int, size: int) -> SimulationTotals:
            worker = idle.get()
            try:
                return worker.call(play_chunk, plan, seed, number, size)
            finally:
                idle.put(worker)

        threads = ThreadPoolExecutor(workers)
        stack.callback(threads.shutdown, cancel_futures=True)
        yield from threads.map(play, range(len(sizes)), sizes)

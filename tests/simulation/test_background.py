import os
import time
from contextlib import closing
from dataclasses import replace

import pytest

from blackjack_app.domain.rules import DUEL
from blackjack_app.simulation import Background, Setup, WorkerError, simulate, solve_and_play_chunk
from blackjack_app.simulation._worker import Worker

# The quickest game to solve and to play.
SETUP = Setup(DUEL)


def collected(background, setup, wanted):
    deadline = time.monotonic() + 120
    while len(ready := background.collect(setup, wanted)) < len(wanted):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return ready


def test_asking_never_waits_and_any_process_can_carry_on():
    background = Background(solve_and_play_chunk, idle_seconds=1)

    assert background.collect(SETUP, range(1, 2)) == []
    assert collected(background, SETUP, range(1, 2)) == list(simulate(SETUP, 2_000_000))[1:]


def test_nothing_is_played_for_somebody_who_has_left():
    background = Background(solve_and_play_chunk, timeout_seconds=0, idle_seconds=1)

    background.collect(SETUP, range(100))

    assert (background.waited_for(), background._most_needed()) == (0, None)


def test_a_failure_is_told_and_stops_no_other_simulation():
    background, broken = (
        Background(solve_and_play_chunk, idle_seconds=5),
        Setup(replace(DUEL, blackjack_pays="no such payout", has_naturals=True)),
    )

    with pytest.raises(WorkerError):
        collected(background, broken, range(1))
    assert collected(background, SETUP, range(1))[0].rounds == 1_000_000


def test_a_worker_is_another_process_of_lower_priority():
    with closing(Worker(gives_way=True)) as worker:
        assert worker.call(os.getpid) != os.getpid()
        assert worker.call(os.nice, 0) == min(os.nice(0) + 10, 19)


def test_a_worker_ends_when_its_parent_is_gone():
    with closing(Worker()) as worker:
        worker._process.stdin.close()

        assert worker._process.wait(60) == 0


def test_parts_that_nobody_came_for_are_handed_over_once():
    background = Background(pow, timeout_seconds=120)
    background.collect(2, range(3, 6))
    while background._most_needed():
        time.sleep(0.05)
    assert background.uncollected() == {}

    background._timeout_seconds = 0

    assert background.uncollected() == {2: (3, [8, 16, 32])}
    assert background.uncollected() == {}

"""Times `casino simulate` beside mhluska's simulator, and with two workers beside one.

python -m tests.benchmarks.simulation

It installs that simulator with npm, into a temporary folder. Each time is of a whole command, with its start.
"""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tests.support.processes import COMMAND

PEER = "@blackjacktrainer/blackjack-simulator@0.34.0"
PEER_ROUNDS, ROUNDS = 10_000_000, 100_000_000
REPEATS = 3


@dataclass
class Usage:
    seconds: float
    processor_seconds: float
    megabytes: float
    """The peak of its largest process."""


def usage_of(command, *, on_one_core=False, **environment):
    core = {min(os.sched_getaffinity(0))}
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        env={**os.environ, **environment},
        preexec_fn=(lambda: os.sched_setaffinity(0, core)) if on_one_core else None,
    )
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    return Usage(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def ours(rounds, workers, *more, **options):
    return usage_of([*COMMAND, "simulate", "--rounds", rounds, "--workers", workers, *more], **options)


def compare_with_the_peer(folder):
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, PEER], check=True)
    peer = [Path(folder, "node_modules/.bin/blackjack-simulator"), "simulate", "--hands", PEER_ROUNDS]
    peer += ["--deck-count", 6, "--hit-soft17", "false", "--allow-late-surrender", "true"]
    ratios = {"chart": [], "indices": []}
    print(
        "million rounds for a second of one core: the peer with indices, ours by the chart, ours with indices"
    )
    for _ in range(REPEATS):
        speeds = [PEER_ROUNDS / usage_of(peer, on_one_core=True, CORES="1").processor_seconds]
        for strategy, found in ratios.items():
            speeds.append(
                ROUNDS / ours(ROUNDS, 1, "--strategy", strategy, on_one_core=True).processor_seconds
            )
            found.append(speeds[-1] / speeds[0])
        print(*(f"{speed / 1e6:8.2f}" for speed in speeds), flush=True)
    for strategy, found in ratios.items():
        print(f"{strategy}: {median(found):.1f} times the peer, from {min(found):.1f} to {max(found):.1f}")


def compare_workers():
    gains = []
    for _ in range(REPEATS):
        one, two = (ours(ROUNDS, workers) for workers in (1, 2))
        gains.append(one.seconds / two.seconds)
        busy = [each.processor_seconds / each.seconds for each in (one, two)]
        print(
            f"one worker {one.seconds:.1f} s on {busy[0]:.2f} cores, two {two.seconds:.1f} s on {busy[1]:.2f}"
        )
    print(
        f"two workers: {median(gains):.2f} times one, from {min(gains):.2f} to {max(gains):.2f}", flush=True
    )


def measure_memory():
    for rounds, more in ((2_000_000, []), (ROUNDS, []), (2_000_000, ["--seats", 7, "--rule", "decks=8"])):
        peak = ours(rounds, 1, "--strategy", "indices", *more).megabytes
        print(f"{rounds:,} rounds", *more, f"peak at {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    compare_workers()
    measure_memory()
    with tempfile.TemporaryDirectory() as temporary:
        compare_with_the_peer(temporary)

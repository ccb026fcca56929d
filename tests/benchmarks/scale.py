"""Compares pages on a large database and a small one, and for a long history and a short one.

python -m tests.benchmarks.scale [--rounds 1000000]

The memory figures need Linux.
"""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from tests.benchmarks.harness import ENGINES, Bot, empty_site, process_status, timed
from tests.support.processes import environment, serving
from tests.support.wire import run

SMALL = 1_000
PAGES = {"history": "/history/", "admin's round list": "/admin/blackjack_app/round/"}
RECORDS = ("/history/export.csv", "/history/export.jsonl")


def seeded(folder, url, *counts):
    """A login for each of the players that `seeding` makes."""
    command = [sys.executable, "-m", "tests.benchmarks.seeding", *map(str, counts)]
    return json.loads(subprocess.check_output(command, env=environment(folder, DATABASE_URL=url)))


def logged_in(server, session):
    (bot := Bot(server.port)).cookies["sessionid"] = session
    return bot


async def time_pages(bots):
    """The median milliseconds of each kind of request, for each bot. They take turns."""
    for bot in bots:
        await bot.open_table(game="casino", mode="solo")
    for turns in (200, 400):
        times = defaultdict(lambda: ([], []))
        for turn in range(turns):
            for side, bot in enumerate(bots):
                move = bot.owed
                times["bet" if move == "deal" else "move"][side].append((await timed(bot.play(move)))[1])
                for name, path in PAGES.items() if turn % 20 == 0 else ():
                    times[name][side].append((await timed(bot.request(path)))[1])
    return {name: [median(side) for side in sides] for name, sides in times.items()}


async def time_records(bots, servers):
    """Each bot has a fresh server, so that the peak of its memory is its own."""
    for path in RECORDS:
        times = [[(await timed(bot.request(path)))[1] for bot in bots] for _ in range(3)]
        short, long = (median(side) / 1000 for side in zip(*times, strict=True))
        peaks = " and ".join(f"{process_status(server, 'VmHWM') / 1024:.0f}" for server in servers)
        print(
            f"  {path:24}{short:7.2f} s {long:7.2f} s {long / short:6.2f} times, peaks {peaks} MB", flush=True
        )


def measure(engine, rounds):
    short, long = rounds // 100, rounds // 10
    with ExitStack() as stack:
        sites = [stack.enter_context(empty_site(engine)) for _ in range(2)]
        few, *_ = seeded(*sites[0], SMALL)
        many, less, *_ = seeded(*sites[1], long, short, rounds - long - short)

        print(f"{engine}, {SMALL:,} and {rounds:,} rounds stored:")
        servers = [stack.enter_context(serving(folder, DATABASE_URL=url)) for folder, url in sites]
        for name, (small, large) in run(time_pages([*map(logged_in, servers, (few, many))]), 3600).items():
            print(f"  {name:24}{small:7.1f} ms{large:7.1f} ms{large / small:6.2f} times", flush=True)

        print(f"{engine}, a player with {short:,} rounds and one with {long:,}:")
        servers = [stack.enter_context(serving(sites[1][0], DATABASE_URL=sites[1][1])) for _ in range(2)]
        run(time_records([*map(logged_in, servers, (less, many))], servers), 3600)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--engine", choices=ENGINES, nargs="+", default=ENGINES)
    options = parser.parse_args()
    for engine in options.engine:
        measure(engine, options.rounds)

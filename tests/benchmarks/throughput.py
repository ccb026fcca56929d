"""Counts the moves a second that one and two workers serve to solo players who never pause.

python -m tests.benchmarks.throughput
"""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack
from itertools import product

from tests.benchmarks.harness import ENGINES, empty_site, process_status, solo_bot
from tests.support.processes import serving
from tests.support.wire import run

PLAYERS = 16
WARM_UP_TURNS = 2
TURNS = 8
TURN_SECONDS = 2.5


async def keep_playing(bot, until, counts):
    while time.perf_counter() < until:
        move = bot.owed
        assert (await bot.play(move)).status == 200
        counts["bets" if move == "deal" else "moves"] += 1
        bot.close()  # As a proxy would, or one worker could keep all the connections.


async def measure(servers):
    """The servers take turns, so that a machine whose speed drifts treats them alike."""
    players = {
        name: [await solo_bot(server.port) for _ in range(PLAYERS)] for name, server in servers.items()
    }
    for turns in (WARM_UP_TURNS, TURNS):
        counts = {name: Counter() for name in servers}
        for _, (name, bots) in product(range(turns), players.items()):
            started = time.perf_counter()
            await asyncio.gather(*(keep_playing(bot, started + TURN_SECONDS, counts[name]) for bot in bots))
            counts[name]["seconds"] += time.perf_counter() - started
    return counts


if __name__ == "__main__":
    with ExitStack() as stack:
        servers = {}
        for engine, workers in product(ENGINES, (1, 2)):
            folder, url = stack.enter_context(empty_site(engine))
            servers[engine, workers] = stack.enter_context(
                serving(folder, "--workers", workers, DATABASE_URL=url)
            )
        for (engine, workers), count in run(measure(servers), 600).items():
            moves, bets = (count[kind] / count["seconds"] for kind in ("moves", "bets"))
            peak = (
                f", {process_status(servers[engine, 1], 'VmHWM') / 1024:.0f} MB at most"
                if workers == 1
                else ""
            )
            print(f"{engine}, --workers {workers}: {moves:.0f} moves and {bets:.0f} bets a second{peak}")

"""Counts the moves a second that one and two workers, and one of 0.2.0, serve to players who never pause.

python -m tests.benchmarks.throughput
"""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.harness import ENGINES, empty_site, process_status, solo_bot, unpack
from tests.support.processes import serving
from tests.support.wire import run

RELEASE = "5440f72427e847512ef5b04eec492b5b983d83f7"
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


def report(name, count, server):
    moves, bets = (count[kind] / count["seconds"] for kind in ("moves", "bets"))
    peak = "" if "two" in name else f", {process_status(server, 'VmHWM') / 1024:.0f} MB at most"
    print(f"  {name}: {moves:.1f} moves and {bets:.1f} bets a second{peak}")
    return moves


if __name__ == "__main__":
    for engine in ENGINES:
        with ExitStack() as stack:
            source = unpack(RELEASE, Path(stack.enter_context(TemporaryDirectory())))
            # Without the second, the checkout in the working directory would come first.
            released = {"PYTHONPATH": str(source), "PYTHONSAFEPATH": "1"}
            servers = {}
            for name, workers, settings in (
                ("0.2.0", 1, released),
                ("one worker", 1, {}),
                ("two workers", 2, {}),
            ):
                folder, url = stack.enter_context(empty_site(engine))
                servers[name] = stack.enter_context(
                    serving(folder, "--workers", workers, from_scratch=True, DATABASE_URL=url, **settings)
                )
            print(engine)
            moves = {
                name: report(name, count, servers[name]) for name, count in run(measure(servers), 600).items()
            }
            print(f"  one worker against 0.2.0: {moves['one worker'] / moves['0.2.0']:.2f} times", flush=True)

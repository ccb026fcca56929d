"""Counts the moves a second that one and two workers serve to solo players who never pause.

python -m tests.benchmarks.throughput
"""

import asyncio
import time
from collections import Counter

from tests.benchmarks.harness import ENGINES, empty_site, process_status, solo_bot
from tests.support.processes import serving
from tests.support.wire import run

PLAYERS = 16
WARM_UP_SECONDS = 10
SECONDS = 20


async def keep_playing(bot, until, counts):
    while time.perf_counter() < until:
        move = bot.owed
        assert (await bot.play(move)).status == 200
        counts["bets" if move == "deal" else "moves"] += 1
        bot.close()  # As a proxy would, or one worker could keep all the connections.


async def measure(port):
    bots = await asyncio.gather(*(solo_bot(port) for _ in range(PLAYERS)))
    for seconds in (WARM_UP_SECONDS, SECONDS):
        counts, started = Counter(), time.perf_counter()
        await asyncio.gather(*(keep_playing(bot, started + seconds, counts) for bot in bots))
    return {kind: count / (time.perf_counter() - started) for kind, count in counts.items()}


if __name__ == "__main__":
    for engine in ENGINES:
        for workers in (1, 2):
            with (
                empty_site(engine) as (folder, url),
                serving(folder, "--workers", workers, DATABASE_URL=url) as server,
            ):
                rates = run(measure(server.port), 600)
                memory = f", {process_status(server, 'VmHWM') / 1024:.0f} MB at most" if workers == 1 else ""
                served = f"{rates['moves']:.0f} moves and {rates['bets']:.0f} bets a second"
                print(f"{engine}, --workers {workers}: {served}{memory}", flush=True)

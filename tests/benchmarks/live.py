"""Measures what idle streams cost, and how soon a move reaches the other seats at one table and at many.

python -m tests.benchmarks.live [--tables 25 50] [--workers 2]

It needs Linux, and 4,096 open files (`ulimit -n`).
"""

import argparse
import asyncio
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.harness import ENGINES, Bot, empty_site, full_table, percentile, process_status
from tests.benchmarks.pages import Page, following, keep_moving
from tests.support.processes import serving
from tests.support.wire import run

STREAMS = 1000
PAUSE_SECONDS = 2
SECONDS = 40


def holdings(server, url):
    """The server's resident MB, its threads, and its connections to the database."""
    if url:
        import psycopg

        with psycopg.connect(url) as database:
            ours = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            (connections,) = database.execute(ours).fetchone()
    else:
        files = Path(f"/proc/{server.process.pid}/fd").iterdir()
        connections = sum(file.readlink().name.endswith(".sqlite3-wal") for file in files)
    return process_status(server, "VmRSS") / 1024, process_status(server, "Threads"), connections


async def watch(table, port):
    (bot := Bot(port)).table = table
    await anext(stream := bot.versions())
    return stream


async def idle_streams(server, url):
    # Busy enough to start every thread of the pool, and with one stream to start the watcher.
    tables = [bots[0].table for bots in await asyncio.gather(*(full_table(server.port) for _ in range(20)))]
    streams = [await watch(tables[0], server.port)]
    await asyncio.sleep(2)
    before = holdings(server, url)
    streams += [await watch(tables[number % len(tables)], server.port) for number in range(STREAMS)]
    await asyncio.sleep(2)
    megabytes, threads, connections = (
        now - then for now, then in zip(holdings(server, url), before, strict=True)
    )
    for stream in streams:
        await stream.aclose()
    return (
        f"{megabytes:+.1f} MB on {before[0]:.0f}, {threads:+} threads, {connections:+} database connections"
    )


async def play_at(port, count, *, pause=PAUSE_SECONDS, seconds=SECONDS):
    tables = [[Page(bot) for bot in await full_table(port)] for _ in range(count)]
    chance = tables[0][0].bot.chance
    async with following([page for pages in tables for page in pages]):
        started = time.perf_counter()
        played = [
            keep_moving(pages, chance.random() * pause, pause, int(seconds / pause)) for pages in tables
        ]
        times = [each for found in await asyncio.gather(*played) for each in found]
        rate = len(times) / (time.perf_counter() - started)
    return times, rate


async def busy_tables(port, count):
    await play_at(port, 2, pause=0.01, seconds=3)  # So that the chart's cells are computed.
    alone, _ = await play_at(port, 1, pause=0.5)
    together, rate = await play_at(port, count)
    one, many = percentile(alone, 0.95), percentile(together, 0.95)
    return (
        f"p95 {many:.0f} ms against {one:.0f} ms alone, {many / one:.1f} times; "
        f"median {median(together):.0f} against {median(alone):.0f} ms; {rate:.1f} moves a second, no error"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[25, 50])
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--engine", choices=ENGINES, nargs="+", default=ENGINES)
    options = parser.parse_args()
    for engine in options.engine:
        with empty_site(engine) as (folder, url):
            with serving(folder, DATABASE_URL=url) as server:
                print(f"{engine}, {STREAMS} idle streams:", run(idle_streams(server, url), 600), flush=True)
            with serving(folder, "--workers", options.workers, DATABASE_URL=url) as server:
                for count in options.tables:
                    print(
                        f"{engine}, {count} tables:", run(busy_tables(server.port, count), 3600), flush=True
                    )

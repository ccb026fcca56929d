"""Measures how soon a move reaches its table's screens in a tournament of 49, against one table of seven.

python -m tests.benchmarks.tournament [SECONDS]
"""

import asyncio
import html
import sys
from statistics import median

from tests.benchmarks.harness import ENGINES, Bot, empty_site, full_table, percentile, timed
from tests.benchmarks.pages import Page, following, keep_moving
from tests.support.processes import serving
from tests.support.wire import run

ENTRANTS = 49
PAUSE_SECONDS = 2
TURNS = 4
"""The two sides alternate, since a shared machine's speed drifts."""


async def full_tournament(port):
    """Its address, and the pages at each of its tables."""
    host, *guests = bots = [Bot(port) for _ in range(ENTRANTS)]
    await host.request("/tournaments/new/")
    terms = {"name": "host", "game": "casino", "hands": 20, "turn_seconds": 120}
    address = (await host.request("/tournaments/new/", terms)).headers["location"]
    for number, bot in enumerate(guests):
        await bot.request(address)
        await bot.request(address, {"move": "join", "name": f"bot{number}"})
    await host.request(address, {"move": "start"})
    tables = {}
    for bot in bots:
        bot.table = (await bot.request(address)).headers["location"]
        await bot.look()
        tables.setdefault(bot.table, []).append(Page(bot))
    return address, list(tables.values())


async def keep_screen(port, address):
    """The room's television, which asks for news every second."""
    screen = Bot(port)
    page = await screen.request(f"{address}screen/")
    poll = html.unescape(page.find(r'hx-get="([^"]*)"'))
    while True:
        await asyncio.sleep(1)
        answer, _ = await timed(screen.request(f"{poll}&stamp={page.field('stamp')}", htmx=True))
        page = answer if answer.status == 200 else page


async def play_at(tables, pause, count):
    chance = tables[0][0].bot.chance
    played = [keep_moving(pages, chance.random() * pause, pause, count) for pages in tables]
    return [each for found in await asyncio.gather(*played) for each in found]


async def measure(port, seconds):
    single = [[Page(bot) for bot in await full_table(port)]]
    async with following(single[0]):
        await play_at(single, 0.01, 600)  # So that the chart's cells are computed.
    address, tables = await full_tournament(port)
    alone, together, count = [], [], int(seconds / TURNS / PAUSE_SECONDS)
    async with following([page for pages in single + tables for page in pages]):
        for _ in range(TURNS):
            alone += await play_at(single, PAUSE_SECONDS / len(tables), count * len(tables))
            async with asyncio.TaskGroup() as group:
                television = group.create_task(keep_screen(port, address))
                together += await play_at(tables, PAUSE_SECONDS, count)
                television.cancel()
    one, many = percentile(alone, 0.95), percentile(together, 0.95)
    return (
        f"p95 {many:.0f} ms against {one:.0f} ms, {many / one:.1f} times; "
        f"median {median(together):.0f} against {median(alone):.0f} ms; {len(together)} steps on each side"
    )


if __name__ == "__main__":
    for engine in ENGINES:
        with empty_site(engine) as (folder, url), serving(folder, DATABASE_URL=url) as server:
            print(f"{engine}:", run(measure(server.port, int([*sys.argv, 120][1])), 3600), flush=True)

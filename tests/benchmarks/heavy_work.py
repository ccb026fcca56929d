"""Times everyday requests while others ask for long work, against the same requests on the quiet server.

python -m tests.benchmarks.heavy_work [sqlite|postgresql]
"""

import asyncio
import html
import random
import sys
import time
from collections import Counter, defaultdict
from itertools import count
from statistics import median

from tests.benchmarks.harness import ENGINES, Bot, empty_site, percentile, solo_bot, timed
from tests.support.processes import casino, serving
from tests.support.wire import Wire, run

SECONDS = 15
MOST_TIMES_QUIET = 3
PAGES = ("/", "/healthz", "/daily/")
ABANDON = """
from datetime import timedelta
from django.db.models import F
ago = timedelta(hours=2)
GameSession.objects.update(deadline=F("deadline") - ago, version=F("version") + 1)
Tournament.objects.update(seen_at=F("seen_at") - ago)
"""


class Site:
    def __init__(self, server, folder, database_url):
        self.port, self.folder, self.database_url = server.port, folder, database_url
        self.tournaments = []
        self.done = Counter()

    async def host_bots(self, host):
        await host.request("/tournaments/new/")
        terms = {"bots": 48, "hands": 60, "host_plays": "false"}
        path = (await host.request("/tournaments/new/", terms)).headers["location"]
        await host.request(path, {"move": "start"})
        self.tournaments.append((host, path))
        return path

    async def call_off(self):
        while self.tournaments:
            host, path = self.tournaments.pop()
            await host.request(path, {"move": "cancel"})


async def skipped_tournaments(site):
    host = Bot(site.port)
    paths = [await site.host_bots(host) for _ in range(3)]

    async def skip_and_watch(path):
        tab = Wire(site.port)
        tab.cookies = host.cookies
        await tab.request(path, {"move": "skip"})
        url = (await tab.request(path)).find(r'hx-get="([^"]*)"')
        while True:
            await asyncio.sleep(1.5)
            answer = await tab.request(html.unescape(url), htmx=True)
            url = answer.find(r'hx-get="([^"]*)"') or url
            site.done["standings sent"] += answer.status == 200

    return [skip_and_watch(path) for path in paths]


async def abandoned_tournaments(site):
    owners = [Bot(site.port) for _ in range(3)]
    for owner in owners:
        await site.host_bots(owner)
    assert casino(site.folder, "shell", "-c", ABANDON, DATABASE_URL=site.database_url)[0] == 0

    async def open_the_lobby(owner):
        while True:
            await timed(owner.request("/"))
            site.done["lobbies"] += 1
            await asyncio.sleep(2)

    return [open_the_lobby(owner) for owner in owners]


async def index_plays(site):
    async def wait_for_sets(decks):
        visitor = Bot(site.port)
        for system in ("hi-lo", "zen", "ko", "hi-opt-2", "omega-2"):
            path = f"/counting/indices/?game=casino&decks={decks}&max_hands=3&system={system}"
            url = html.unescape((await visitor.request(path)).find(r'data-url="([^"]*)"'))
            while (await visitor.request(url)).status == 202:
                await asyncio.sleep(0.7)
            await timed(visitor.request(path))
            site.done["sets solved"] += 1

    return [wait_for_sets(decks) for decks in range(1, 9)]


async def crawler(site):
    async def crawl():
        visitor = Bot(site.port)
        for number in count():
            visitor.cookies.clear()
            await timed(visitor.request(f"/lab/?decks={1 + number % 8}&penetration=0.{20 + number % 60}"))
            site.done["pages crawled"] += 1
            await asyncio.sleep(0.25)

    return [crawl()]


async def sample(player, times):
    until = time.monotonic() + SECONDS
    while time.monotonic() < until:
        for path in (*PAGES, None):
            # At random moments, so that no request always comes just after a tick.
            await asyncio.sleep(random.uniform(0, 0.06))
            request = player.request(path) if path else player.play(player.owed)
            times[path or "a move"].append((await timed(request))[1])
    return times


async def measure(site):
    player, worst = await solo_bot(site.port), 0
    await sample(player, defaultdict(list))
    for scene in (skipped_tournaments, abandoned_tournaments, index_plays, crawler):
        quiet = await sample(player, defaultdict(list))
        tasks = [asyncio.create_task(each) for each in await scene(site)]
        busy = await sample(player, defaultdict(list))
        assert not any(task.done() and task.exception() for task in tasks), tasks
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        await site.call_off()
        await asyncio.sleep(5)  # Until work that nobody waits for is dropped.
        await sample(player, quiet)
        print(f"{scene.__name__}: {dict(site.done)}")
        site.done.clear()
        for name, times in busy.items():
            ratio, tail = (
                median(times) / median(quiet[name]),
                percentile(times, 0.95) / percentile(quiet[name], 0.95),
            )
            print(f"  {name}: median {ratio:.2f}x, p95 {tail:.2f}x, slowest {max(times):.0f} ms", flush=True)
            worst = max(worst, ratio)
    return worst


def main(engines):
    worst = 0
    for engine in engines:
        print(engine)
        with empty_site(engine) as (folder, url), serving(folder, DATABASE_URL=url) as server:
            worst = max(worst, run(measure(Site(server, folder, url)), seconds=900))
    return f"a median is {worst:.1f} times its quiet time" if worst > MOST_TIMES_QUIET else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ENGINES))

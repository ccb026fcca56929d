"""Open pages at a live table, which follow it as `stream.js` does."""

import asyncio
import time
from contextlib import asynccontextmanager

from tests.benchmarks.harness import timed
from tests.support.wire import Answer


class Page:
    """A seated player's. Unless it takes changes, it fetches the table at every version."""

    def __init__(self, bot, *, takes_changes=True):
        self.bot, self.shown = bot, bot.controls.version
        self.query = "?changes" if takes_changes else ""
        self.fetches = 0
        self.busy = asyncio.Condition()

    async def follow(self):
        change = None
        async for event in self.bot.events(self.query):
            if isinstance(event, dict):
                change = event
                continue
            async with self.busy:
                if event > self.shown:
                    self.shown = event if self._show(change, event) else await self._fetch()
                    self.busy.notify_all()

    def _show(self, change, version):
        if not change or change["version"] != version or change["since"] not in (None, self.shown):
            return False
        if 'id="dock"' in change["html"]:
            self.bot.controls = Answer(200, {}, change["html"])
        return True

    async def _fetch(self):
        self.fetches += 1
        return (await timed(self.bot.refresh()))[0].version

    async def has(self, version):
        async with self.busy:
            await self.busy.wait_for(lambda: self.shown >= version)


@asynccontextmanager
async def following(pages):
    """Any error in a page ends the whole run."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(page.follow()) for page in pages]
        await asyncio.sleep(0.5 + len(pages) / 70)
        yield
        for task in tasks:
            task.cancel()


async def step(pages):
    """Whoever owes a bet or a move makes it. Says which, and the milliseconds until every page has it."""
    mover, move = next((page, move) for page in pages if (move := page.bot.owed))
    started = time.perf_counter()
    async with mover.busy:
        mover.shown = (await timed(mover.bot.play(move)))[0].version
    for page in pages:
        await page.has(mover.shown)
    return move, (time.perf_counter() - started) * 1000


async def keep_moving(pages, delay, pause, count):
    """The milliseconds of each step."""
    times, start = [], time.perf_counter() + delay
    for number in range(count):
        await asyncio.sleep(start + number * pause - time.perf_counter())
        times.append((await step(pages))[1])
    return times

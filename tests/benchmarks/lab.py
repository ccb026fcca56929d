"""Times a table's moves while the lab is used, and how long its visitors wait.

python -m tests.benchmarks.lab
"""

import asyncio
import html
import time
from collections import Counter
from itertools import count
from statistics import median

from tests.benchmarks.harness import empty_site, percentile, process_status, solo_bot, timed
from tests.support.processes import serving
from tests.support.wire import Wire, run

SECONDS = 30
_penetrations = (percent / 100 for percent in count(20))


async def watch(port, address, delay, until, statuses):
    """Polls as the page does. Returns the seconds to the first figures, if they came."""
    await asyncio.sleep(delay)
    visitor, started, waited = Wire(port), time.monotonic(), None
    answer = await visitor.request(address)
    while time.monotonic() < until:
        statuses[answer.status] += 1
        if waited is None and 'id="verdict"' in answer.text:
            waited = time.monotonic() - started
        if not (pause := answer.find(r'hx-trigger="every (\d+)ms"')):
            break
        await asyncio.sleep(int(pause) / 1000)
        answer = await visitor.request(html.unescape(answer.find(r'<span hx-get="([^"]+)"')), htmx=True)
    visitor.close()
    return waited


async def moves_until(bot, until):
    times = []
    while time.monotonic() < until:
        times.append((await timed(bot.play(bot.owed)))[1])
        await asyncio.sleep(0.05)
    return times


async def scene(server, bot, name, addresses):
    """The visitors share one IP address, and come within five seconds."""
    until, statuses = time.monotonic() + SECONDS, Counter()
    visits = (
        watch(server.port, address, 5 * place / len(addresses), until, statuses)
        for place, address in enumerate(addresses)
    )
    times, *waits = await asyncio.gather(moves_until(bot, until), *visits)
    print(f"{name}: a move {median(times):.1f} ms, 95% {percentile(times, 0.95):.1f} ms", end="")
    print(f"; server {process_status(server, 'VmRSS') / 1024:.0f} MB")
    if served := [wait for wait in waits if wait is not None]:
        wait = f"after {median(served):.1f} s, at most {max(served):.1f}"
        print(f"  {len(served)} had figures, {wait}; statuses {dict(statuses)}")
    # Until the last simulation is dropped.
    await asyncio.sleep(7)


async def measure(server):
    bot = await solo_bot(server.port)

    def new_game():
        return f"/lab/?penetration={next(_penetrations)}"

    await moves_until(bot, time.monotonic() + 10)
    await scene(server, bot, "nobody in the lab", [])
    await scene(server, bot, "one visitor", [new_game() + "&strategy=indices&decks=5"])
    await scene(server, bot, "50 on one game", [new_game()] * 50)
    await scene(server, bot, "50 on a game each", [new_game() for _ in range(50)])
    await scene(server, bot, "nobody in the lab", [])


if __name__ == "__main__":
    with empty_site("sqlite") as (folder, _), serving(folder) as running:
        run(measure(running), seconds=600)

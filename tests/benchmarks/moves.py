"""Times moves through the real server, each beside one request for the floor.

python -m tests.benchmarks.moves [MOVES]
"""

import sys
from collections import defaultdict
from functools import partial
from statistics import median

from tests.benchmarks.harness import ENGINES, Bot, empty_site, full_table, solo_bot, timed
from tests.benchmarks.pages import Page, following, step
from tests.support.processes import serving
from tests.support.wire import run

WITH_FLOOR = [sys.executable, "-m", "tests.benchmarks.floor"]
WARM_UP = 100
KINDS = ("move", "  in mid-round", "  that ends the round", "bet")


async def alone(bot):
    move = bot.owed
    return move, (await timed(bot.play(move)))[1]


async def take_step(bot, make_step, times):
    move, milliseconds = await make_step()
    if move == "deal":
        times["bet"].append(milliseconds)
    else:
        times["move"].append(milliseconds)
        has_ended = "deal" in bot.controls.moves
        times["  that ends the round" if has_ended else "  in mid-round"].append(milliseconds)
    times["floor"].append((await timed(bot.request("/floor/", {}, htmx=True)))[1])


async def measure(port, count):
    await (host := Bot(port)).open_table(game="casino", mode="local", names="a,b,c,d,e,f,g")
    solo = await solo_bot(port)
    served = [Page(bot) for bot in await full_table(port)]
    fetching = [Page(bot, takes_changes=False) for bot in await full_table(port)]
    tables = {
        "solo": (solo, partial(alone, solo)),
        "seven seats, pass-and-play": (host, partial(alone, host)),
        "seven seats, live, until all have it": (served[0].bot, partial(step, served)),
        "the same, if every page fetches": (fetching[0].bot, partial(step, fetching)),
    }
    async with following(served + fetching):
        for wanted in (WARM_UP, count):
            times = {name: defaultdict(list) for name in tables}
            while unfinished := [name for name in tables if len(times[name]["move"]) < wanted]:
                for name in unfinished:
                    await take_step(*tables[name], times[name])
    return times


def report(name, times):
    floor = median(times.pop("floor"))
    print(f"{name}: the floor takes {floor:.2f} ms")
    for kind in KINDS:
        found = times[kind]
        print(f"  {kind:24}{median(found):7.2f} ms{median(found) / floor:6.2f} times, of {len(found)}")


if __name__ == "__main__":
    for engine in ENGINES:
        with (
            empty_site(engine) as (folder, url),
            serving(folder, command=WITH_FLOOR, DATABASE_URL=url) as server,
        ):
            for table, found in run(measure(server.port, int([*sys.argv, 1000][1])), seconds=3600).items():
                report(f"{engine}, {table}", found)

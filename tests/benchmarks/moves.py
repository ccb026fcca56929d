"""Times moves through the real server, each beside one request for the floor.

python -m tests.benchmarks.moves [MOVES]
"""

import sys
from collections import defaultdict
from statistics import median

from tests.benchmarks.harness import ENGINES, Bot, empty_site, full_table, solo_bot, timed
from tests.support.processes import serving
from tests.support.wire import run

WITH_FLOOR = [sys.executable, "-m", "tests.benchmarks.floor"]
WARM_UP = 100


async def step(bots, times):
    """Whoever owes a bet or a move makes it. The others then fetch the table, as their pages would."""
    bot, move = next((bot, move) for bot in bots if (move := bot.owed))
    answer, milliseconds = await timed(bot.play(move))
    if move == "deal":
        times["bet"].append(milliseconds)
    else:
        times["move"].append(milliseconds)
        times["  that ends the round" if "deal" in answer.moves else "  in mid-round"].append(milliseconds)
    for other in (other for other in bots if other is not bot):
        times["another seat's fetch"].append((await timed(other.refresh()))[1])
    times["floor"].append((await timed(bot.request("/floor/", {}, htmx=True)))[1])


async def measure(port, count):
    await (host := Bot(port)).open_table(game="casino", mode="local", names="a,b,c,d,e,f,g")
    tables = {
        "solo": [await solo_bot(port)],
        "seven seats, live": await full_table(port),
        "seven seats, pass-and-play": [host],
    }
    for wanted in (WARM_UP, count):
        times = {name: defaultdict(list) for name in tables}
        while unfinished := [name for name in tables if len(times[name]["move"]) < wanted]:
            for name in unfinished:
                await step(tables[name], times[name])
    return times


def report(name, times):
    floor = median(times.pop("floor"))
    print(f"{name}: the floor takes {floor:.2f} ms")
    for kind in ("move", "  in mid-round", "  that ends the round", "bet", "another seat's fetch"):
        if found := times[kind]:
            print(f"  {kind:24}{median(found):7.2f} ms{median(found) / floor:6.2f} times, of {len(found)}")


if __name__ == "__main__":
    for engine in ENGINES:
        with (
            empty_site(engine) as (folder, url),
            serving(folder, command=WITH_FLOOR, DATABASE_URL=url) as server,
        ):
            for table, found in run(measure(server.port, int([*sys.argv, 1000][1])), seconds=3600).items():
                report(f"{engine}, {table}", found)

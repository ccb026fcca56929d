"""Compares the pages that read running sums, for many rounds and for few.

python -m tests.benchmarks.sums
"""

from contextlib import ExitStack
from statistics import median

from tests.benchmarks.harness import ENGINES, empty_site, timed
from tests.benchmarks.scale import logged_in, seeded
from tests.support.processes import serving
from tests.support.wire import run

FEW, MANY = 1_000, 100_000
PAGES = {"/stats/": f"a player's {MANY:,}", "/admin/": f"the site's {2 * MANY:,}"}
TURNS = 15


async def time_page(bots, path):
    """The median milliseconds for each bot. They take turns, after a first look that solves the edge."""
    times = [[(await timed(bot.request(path)))[1] for bot in bots] for _ in range(TURNS + 1)]
    return [median(side) for side in zip(*times[1:], strict=True)]


def measure(engine):
    with ExitStack() as stack:
        bots = []
        for counts in ([FEW], [MANY, MANY]):
            folder, url = stack.enter_context(empty_site(engine))
            login, *_others = seeded(folder, url, *counts)
            bots.append(logged_in(stack.enter_context(serving(folder, DATABASE_URL=url)), login))
        for path, rounds in PAGES.items():
            few, many = run(time_page(bots, path), 600)
            print(f"{engine}, {path} at {rounds}: {many:.0f} ms against {few:.0f}, {many / few:.2f} times")
            for bot in bots:
                bot.connection = None  # It belonged to that run's event loop.


if __name__ == "__main__":
    for engine in ENGINES:
        measure(engine)

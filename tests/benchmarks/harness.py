"""What the benchmarks share: throwaway databases, and players who need no thought."""

import itertools
import random
import re
import secrets
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.postgres import running_postgres
from tests.support.wire import Wire

ENGINES = ("sqlite", "postgresql")
PROBLEMS_SHOWN = 10

_addresses = (f"10.0.{number // 250}.{number % 250}" for number in itertools.count(1))


@contextmanager
def empty_site(engine):
    """A data folder, and the `DATABASE_URL` of an empty database."""
    with tempfile.TemporaryDirectory() as folder:
        if engine == "sqlite":
            yield Path(folder), ""
            return
        with running_postgres() as postgres:
            yield Path(folder), postgres.new_database()


def unpack(commit, folder):
    """A release's source, from the repository's history."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def process_status(server, name):
    """A figure from Linux's account of the server's process; memory is in kB."""
    return int(re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])


def print_report(title, counts, problems, costs=()):
    print(title)
    for name, count in sorted(counts.items()):
        print(f"  {name}: {count:,}")
    for name, cost in costs:
        print(f"  {name}: {cost}")
    print(f"  problems: {len(problems):,}", *problems[-PROBLEMS_SHOWN:], sep="\n    ", flush=True)


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


async def timed(awaitable):
    """The answer, which must be a success, and its milliseconds."""
    started = time.perf_counter()
    answer = await awaitable
    assert answer.status in (200, 204), answer.status
    return answer, (time.perf_counter() - started) * 1000


class Bot(Wire):
    """A guest with a household of their own, as a proxy on loopback would report it."""

    def __init__(self, port):
        super().__init__(port)
        self.address = next(_addresses)
        self.chance = random.Random(self.address)

    def _encode(self, path, data, headers):
        return super()._encode(path, data, {"X-Forwarded-For": self.address, **headers})

    @property
    def owed(self):
        """What the page offers: "deal", a move, or None. Two moves in five are hits."""
        moves = self.controls.moves
        wanted = "hit" if self.chance.random() < 0.4 else "stand"
        return next((move for move in ("deal", "decline", wanted) if move in moves), None)

    async def play(self, move):
        bets = {"bet": [1000] * self.controls.text.count('name="bet"'), "browser_seed": secrets.token_hex(16)}
        answer = await self.move(move, **(bets if move == "deal" else {}))
        assert 'class="notice"' not in answer.text, answer.find('class="notice"[^>]*>([^<]*)')
        return answer


async def solo_bot(port):
    await (bot := Bot(port)).open_table(game="casino", mode="solo")
    return bot


async def full_table(port):
    bots = [Bot(port) for _ in range(7)]
    await bots[0].open_table(game="casino", mode="live", turn_seconds=120)
    for number, bot in enumerate(bots[1:]):
        await bot.join(bots[0].table, f"bot{number}")
    for bot in bots:
        await bot.refresh()
    return bots

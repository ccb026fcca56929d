"""Players who each keep two tabs open on one bankroll, and click twice."""

import asyncio
import json

from .books import Table
from .page import Page

STARTING_BALANCE = 1_000_000
TWICE = 1 / 5
# Poor play, so that every kind of stake comes up.
LIKING = {"hit": 6, "stand": 8, "double": 2, "split": 30, "surrender": 1, "insure": 1, "decline": 1}


class Client:
    def __init__(self, name, site):
        self.name, self.site, self.cookies = name, site, {}
        self.balance = STARTING_BALANCE
        """As worked out from the results."""

    async def ask(self, path, data=None, *, htmx=False):
        return await self.site.ask(self.cookies, path, data, htmx=htmx)

    async def ask_perhaps_twice(self, path, data=None):
        """A repeat goes out at the same moment, or once the first has its answer."""
        self.site.counts["requests"] += 1
        luck = self.site.chance.random()
        self.site.counts["sent twice"] += luck < TWICE
        if luck < TWICE / 2:
            await self.ask(path, data, htmx=True)
        copies = 2 if TWICE / 2 <= luck < TWICE else 1
        return (await asyncio.gather(*(self.ask(path, data, htmx=True) for _ in range(copies))))[0]

    async def open_table(self, mode):
        await self.ask("/tables/new/")
        answer = await self.ask("/tables/new/", {"game": "casino", "mode": mode, "turn_seconds": 120})
        return Table(f"{mode}-{self.name}", answer.headers["location"])

    async def sit(self, table):
        await self.ask(table.path)
        await self.ask(table.path, {"move": "sit", "name": self.name})

    async def shown_balance(self):
        return int(Page((await self.ask("/")).text).balances[0])

    async def scripts(self):
        return [json.loads(line) for line in (await self.ask("/history/export.jsonl")).text.splitlines()]


class SurpriseError(Exception):
    """A page contradicts what had been acknowledged."""


class Tab:
    """One client at one table."""

    def __init__(self, client, table):
        self.client, self.table, self.seat = client, table, len(table.tabs)
        self.chance, self.news = client.site.chance, asyncio.Event()
        self.settled = 0
        """The last round whose result it has booked."""
        table.tabs.append(self)

    async def play(self, *, should_stop):
        """Play until `should_stop(self)`, which is asked between one request and the next."""
        page = await self._send()
        while not should_stop(self):
            page = await self._act(page) if set(page.moves) - {"leave"} else await self._wait()

    @property
    def has_open_hand(self):
        return self.settled < len(self.table.rounds)

    async def _act(self, page):
        if "deal" not in page.moves:
            return await self._move(page)
        if self.settled < page.number - 1:
            self._book(page)
            return page
        return await self._bet(page.number)

    async def _wait(self):
        await self.news.wait()
        return await self._send()

    async def _send(self, data=None):
        self.news.clear()
        answer = await self.client.ask_perhaps_twice(self.table.path, data)
        if answer.status != 200:
            raise SurpriseError(f"Table {self.table.name} answered {data} with status {answer.status}.")
        for other in self.table.tabs:
            if data and other is not self:
                other.news.set()
        return Page(answer.text)

    async def _bet(self, number):
        bets, seed = self.table.rounds[number].bets, self.table.seed_of(number)
        if self.seat in bets:
            raise SurpriseError(f"Round {seed} asks again for a bet that it acknowledged.")
        bets[self.seat] = self.chance.randrange(1_000, 1_200)
        return await self._send({"move": "deal", "number": number, "bet": bets[self.seat], "seed": seed})

    async def _move(self, page):
        notes = self.table.rounds[page.number]
        if page.step in notes.moves:
            raise SurpriseError(f"Round {self.table.seed_of(page.number)} asks again for step {page.step}.")
        avoided = ("leave", "double") if "split" in notes.moves_of(self.seat) else ("leave",)
        choices = [move for move in page.moves if move not in avoided]
        (move,) = self.chance.choices(choices, [LIKING[move] for move in choices])
        notes.moves[page.step] = (self.seat, move)
        return await self._send({"move": move, "number": page.number, "step": page.step})

    def _book(self, page):
        self.settled += 1
        profit = self.table.rounds[self.settled].profit_of(self.seat, page)
        if profit is None or self.settled != page.number - 1:
            raise SurpriseError(
                f"Round {self.table.seed_of(self.settled)} shows results that were not played."
            )
        self.client.balance += profit

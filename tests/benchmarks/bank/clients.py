"""Players who keep several tabs open on one bankroll, and click twice."""

import asyncio

from .page import Page

STARTING_BALANCE = 1_000_000
TWICE = 1 / 5
TURN_SECONDS = 120


class SurpriseError(Exception):
    """A page contradicts what had been acknowledged."""


class Client:
    def __init__(self, name, site):
        self.name, self.site, self.cookies = name, site, {}
        self.tabs, self.adjusted = [], 0

    async def ask(self, path, data=None, *, htmx=False, elsewhere=False):
        return await self.site.ask(self.cookies, path, data, htmx=htmx, elsewhere=elsewhere)

    async def ask_perhaps_twice(self, path, data=None, *, htmx=False):
        """A repeat goes out at the same moment, or once the first has its answer."""
        self.site.counts["requests"] += 1
        luck = self.site.chance.random()
        self.site.counts["sent twice"] += luck < TWICE
        if luck < TWICE / 2:
            await self.ask(path, data, htmx=htmx)
        # To both servers, so that the copies meet in the database: one server would queue them.
        places = (False, True) if TWICE / 2 <= luck < TWICE else (False,)
        answers = await asyncio.gather(*(self.ask(path, data, htmx=htmx, elsewhere=each) for each in places))
        return self.site.chance.choice(answers)

    async def open(self, path, **choices):
        """The address of a new table or tournament."""
        await self.ask(path)
        answer = await self.ask(
            path, {"game": "casino", "name": self.name, "turn_seconds": TURN_SECONDS, **choices}
        )
        if answer.status != 302:
            raise SurpriseError(f"Client {self.name} got status {answer.status} from {path}.")
        return answer.headers["location"]

    async def sit(self, table):
        await self.ask(table.path)
        await self.ask(table.path, {"move": "sit", "name": self.name})

    async def shown_balance(self):
        """`None` for someone who is no player."""
        return next(map(int, Page((await self.ask("/")).text).balances), None)

    def balance_due(self, books):
        won = sum(books.profit_at(tab) for tab in self.tabs if tab.table.chips is None)
        return STARTING_BALANCE + self.adjusted + won

"""A person in a tournament over real HTTP, who sends every move to both of two servers."""

import asyncio
import csv
import random
from collections import defaultdict
from http import HTTPStatus

from tests.support.wire import Wire


class Entrant:
    def __init__(self, number, servers):
        self.name, self.bet, self.servers = f"p{number}", 1000 + 137 * number, servers
        self.cookies, self.moves_made = {}, 0

    async def ask(self, path, data=None, *, server=None, htmx=False):
        """Again until a server answers, as a person would."""
        while True:
            wire = Wire(self.servers[random.randrange(2) if server is None else server].port)
            wire.cookies = self.cookies
            try:
                answer = await wire.request(path, data, htmx=htmx)
            except (OSError, asyncio.IncompleteReadError):
                await asyncio.sleep(0.5)
                continue
            finally:
                wire.close()
            if answer.status != HTTPStatus.SERVICE_UNAVAILABLE:
                assert answer.status < 400, (path, answer.status)
                return answer

    async def send_twice(self, path, data):
        return await asyncio.gather(*(self.ask(path, data, server=server) for server in (0, 1)))

    async def join(self, tournament):
        await self.ask(tournament)
        await self.ask(tournament, {"move": "join", "name": self.name})
        await self.send_twice(tournament, {"move": "join", "name": self.name})

    async def play(self, tournament):
        while "data-winner" not in (page := await self.ask(tournament)).text:
            if table := page.headers.get("location"):
                await self.play_at(table)
            else:
                await self.wait_at(page.find(r'hx-get="([^"]*)"').replace("&amp;", "&"))

    async def wait_at(self, address):
        await asyncio.sleep(3)
        while (await self.ask(address, htmx=True)).status == 204:
            await asyncio.sleep(3)

    async def play_at(self, table):
        version = ""
        while "hx-redirect" not in (page := await self.ask(f"{table}?version={version}", htmx=True)).headers:
            version = version if page.status == 204 else page.version
            if 'id="onward"' in page.text:
                return
            if moves := page.moves & {"deal", "stand", "decline"}:
                form = {"move": moves.pop(), "number": page.field("number"), "step": page.field("step")}
                await self.send_twice(table, {**form, "bet": self.bet})
                self.moves_made += 1
            else:
                await asyncio.sleep(1)

    async def profits_by_table(self):
        rows = csv.DictReader(
            (await self.ask("/history/export.csv")).text.removeprefix("\ufeff").splitlines()
        )
        profits = defaultdict(list)
        for row in rows:
            assert (int(row["bet"]), row["unit"]) == (self.bet, "chips")
            profits[row["table"]].append(int(row["profit"]))
        return profits

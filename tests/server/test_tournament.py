"""A full tournament through two servers, with every move sent to both, and each killed on the way."""

import asyncio
import csv
import random
import re
from collections import defaultdict
from contextlib import ExitStack
from http import HTTPStatus

import pytest

from tests.support.processes import casino, serving
from tests.support.wire import Wire, run

ENTRANTS, HANDS, CHIPS = 49, 2, 100_000
KILL_AFTER_MOVES = (30, 100, 150)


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


async def kill_on_the_way(entrants, servers, start_server):
    for count, moves in enumerate(KILL_AFTER_MOVES):
        while sum(each.moves_made for each in entrants) < moves:
            await asyncio.sleep(0.05)
        servers[count % 2].kill()
        servers[count % 2] = await asyncio.to_thread(start_server)


async def evening(servers, start_server):
    host, *guests = entrants = [Entrant(number, servers) for number in range(ENTRANTS)]
    await host.ask("/tournaments/new/")
    terms = {"name": host.name, "game": "party", "hands": HANDS, "turn_seconds": 120}
    tournament = (await host.ask("/tournaments/new/", terms)).headers["location"]
    await asyncio.gather(*(guest.join(tournament) for guest in guests))
    await host.send_twice(tournament, {"move": "start"})
    await asyncio.gather(
        kill_on_the_way(entrants, servers, start_server), *(each.play(tournament) for each in entrants)
    )
    balances = {(await each.ask("/")).find(r'data-balance="(\d+)"') for each in entrants}
    profits = {each.name: await each.profits_by_table() for each in entrants}
    return (await host.ask(tournament)).text, balances, profits


@pytest.mark.slow
def test_forty_nine_entrants_end_with_one_winner_and_clean_books(tmp_path, site_url):
    with ExitStack() as stack:

        def start_server():
            return stack.enter_context(serving(tmp_path, "--workers", 1, DATABASE_URL=site_url))

        results, balances, profits = run(evening([start_server(), start_server()], start_server), seconds=900)

    shown = {name: int(chips) for chips, name in re.findall(r'(?s)data-chips="(\d+)".*?>(p\d+)<', results)}
    # A play-off has one hand, and stacks of its own.
    stages = {
        name: {key: hands for key, hands in own.items() if len(hands) > 1} for name, own in profits.items()
    }
    assert shown == {name: CHIPS + sum(list(own.values())[-1]) for name, own in stages.items()}
    assert {len(hands) for own in stages.values() for hands in own.values()} == {HANDS}
    finals = [list(own)[1] for own in stages.values() if len(own) > 1]
    assert (len(finals), len(set(finals)), results.count("data-winner")) == (7, 1, 1)
    assert balances == {"1000000"}
    assert casino(tmp_path, "audit", DATABASE_URL=site_url)[0] == 0

"""A tournament of clients and bots, played to its end, and what its results must then say."""

import asyncio
from dataclasses import dataclass

from .clients import SurpriseError
from .page import standings_on
from .tabs import LEAST_BET, MOST_BET, POLL_SECONDS, Interruption, Tab, Table

HANDS = 4


@dataclass(frozen=True)
class Shape:
    people: int
    bots: int
    chips: int = 100_000
    most_bet: int = MOST_BET
    host_will: str | None = None
    """`cancel` or `remove`, in mid-play."""


# Equal bets make for play-offs, and short stacks put people out. Even the shortest run holds the first two.
SHAPES = (
    Shape(3, 5, host_will="remove"),
    Shape(3, 1, host_will="cancel"),
    Shape(2, 0, most_bet=LEAST_BET),
    Shape(3, 2),
    Shape(5, 5, most_bet=LEAST_BET),
    Shape(2, 0, most_bet=LEAST_BET),
    Shape(2, 3, chips=2_000),
    Shape(8, 12),
)


class Entry:
    def __init__(self, client, *interruptions):
        self.client, self.by_host = client, Interruption()
        self.interruptions, self.tabs = (self.by_host, *interruptions), {}
        self.standing = None
        """Their own row of the results."""

    @property
    def is_interrupted(self):
        return any(each.has_begun for each in self.interruptions)


class Tournament:
    def __init__(self, shape, clients):
        self.shape, self.entries = shape, [Entry(client) for client in clients]
        self.host, self.counts = clients[0], clients[0].site.counts
        self.path, self.tables, self.standings = None, {}, []

    async def play(self, visitors):
        await self._open(visitors)
        await self.host.ask_perhaps_twice(self.path, {"move": "start"})
        try:
            await asyncio.gather(self._interfere(), *map(self._play_entry, self.entries))
        finally:
            for table in self.tables.values():
                table.lost_an_entrant = any(entry.is_interrupted for entry in self.entries)
        self.standings = self._standings_in(await self.host.ask(self.path))
        self._count()

    async def _open(self, visitors):
        shape = self.shape
        self.path = await self.host.open(
            "/tournaments/new/", hands=HANDS, bots=shape.bots, chips=shape.chips, max_bet=shape.most_bet
        )
        await asyncio.gather(*(self._join(entry.client) for entry in self.entries[1:]))
        for visitor in visitors:
            async with visitor.joining:
                if visitor.stay:
                    await self._join(visitor)
                    self.entries.append(Entry(visitor, visitor.stay))

    async def _join(self, client):
        await client.ask_perhaps_twice(self.path, {"move": "join", "name": client.name})

    async def _play_entry(self, entry):
        """Go where the tournament's address leads, until it shows the results."""
        while not any(each.is_done for each in entry.interruptions):
            answer = await entry.client.ask_perhaps_twice(self.path)
            if answer.status == 302:
                await self._play_table(entry, answer.headers["location"])
            elif "rematch" in answer.moves:
                entry.standing = next((row for row in self._standings_in(answer) if row.is_own), None)
                return
            elif "skip" in answer.moves:
                await entry.client.ask_perhaps_twice(self.path, {"move": "skip"})
            else:
                await asyncio.sleep(POLL_SECONDS)

    async def _play_table(self, entry, path):
        if path in entry.tabs:
            if not entry.is_interrupted:
                raise SurpriseError(f"Client {entry.client.name} was sent back to a table that was over.")
            await asyncio.sleep(POLL_SECONDS)
            return
        table = self.tables.setdefault(path, Table("tournament", path, self.shape.most_bet, self.shape.chips))
        entry.tabs[path] = Tab(entry.client, table, *entry.interruptions)
        await entry.tabs[path].play()

    async def _interfere(self):
        if not self.shape.host_will:
            return
        while not any(table.latest > 1 for table in self.tables.values()):
            await asyncio.sleep(0.1)
        await (self._cancel() if self.shape.host_will == "cancel" else self._remove(self.entries[1]))

    async def _cancel(self):
        for entry in self.entries:
            entry.by_host.has_begun = True
        await self.host.ask_perhaps_twice(self.path, {"move": "cancel"})
        for table in self.tables.values():
            table.was_called_off = True

    async def _remove(self, entry):
        page = await entry.client.ask(next(iter(entry.tabs)))
        for row in (row for row in standings_on(page.text) if row.is_own):
            entry.by_host.has_begun = True
            await self.host.ask_perhaps_twice(self.path, {"move": "remove", "entrant": row.entrant})
            entry.by_host.is_done = True

    @staticmethod
    def _standings_in(answer):
        """The first list on the page."""
        return standings_on(answer.text.partition('<table class="standings">')[2].partition("</table>")[0])

    def _count(self):
        self.counts["tournaments called off"] += self._was_called_off
        self.counts["tournaments won"] += any(row.is_winner for row in self.standings)
        self.counts["tournaments of several tables"] += len(self.standings) > 7
        self.counts["tournament play-off hands"] += sum(table.is_play_off for table in self.tables.values())
        self.counts["tournament entrants removed"] += sum(row.is_removed for row in self.standings)

    @property
    def _was_called_off(self):
        return any(table.was_called_off for table in self.tables.values())

    def problems(self, books):
        winners = [row for row in self.standings if row.is_winner]
        if len(winners) != (not self._was_called_off):
            yield f"Tournament {self.path} has {len(winners)} winners."
        elif winners and not self._leads(*winners):
            yield f"Tournament {self.path} has the wrong winner: {self.standings}"
        for entry in (entry for entry in self.entries if not entry.is_interrupted):
            # A play-off has stacks of its own, which the results leave out.
            *_, last = (tab for tab in entry.tabs.values() if not tab.table.is_play_off)
            due = self.shape.chips + books.profit_at(last)
            if not entry.standing or entry.standing.chips != due or entry.standing.is_removed:
                yield f"Tab {last.name} ended as {entry.standing} and is due {due:,} chips."

    def _leads(self, winner):
        """Over the runner-up, who played at the same table: too few are ever removed to empty a final."""
        first, second, *_ = self.standings
        is_ahead = winner.chips >= second.chips or second.is_removed
        return winner is first and winner.place == 1 < second.place and is_ahead and not winner.is_removed

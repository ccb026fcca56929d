"""Members who join the others' tables and tournaments, and whom an admin suspends and deletes in mid-play."""

import asyncio

from .admin import PASSWORD
from .clients import Client, SurpriseError
from .tabs import Interruption, Tab, Table


class Visitor(Client):
    def __init__(self, name, site):
        super().__init__(name, site)
        self.stay = None
        """What will end their play, while they play."""
        self.joining = asyncio.Lock()
        """Held while they join a tournament, which would wait minutes for one suspended just then."""

    async def visit(self, admin, live_tables, most_requests):
        await self._sign_up()
        await admin.look_up(self, "bankroll", "player", "user")
        first, second = self.site.chance.sample(live_tables, 2)
        await self._play_until(lambda: admin.edit(self, is_suspended="on"), first, most_requests)
        if (await self.ask("/tables/new/", {"game": "casino", "mode": "solo"})).status == 302:
            raise SurpriseError(f"Client {self.name} is suspended, and opened a table.")
        self.site.counts["admin: suspensions"] += 1
        await admin.edit(self, name=f"{self.name}b")
        await self._play_until(lambda: admin.delete(self), second, most_requests)
        self.site.counts["admin: suspensions lifted, with a new name"] += 1
        if await self.shown_balance() is not None:
            raise SurpriseError(f"Client {self.name} was deleted, and is still logged in.")
        self.site.counts["admin: accounts deleted"] += 1

    async def _sign_up(self):
        await self.ask("/accounts/signup/")
        await self.ask(
            "/accounts/signup/", {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        )
        if await self.shown_balance() is None:  # The answer with the cookie was cut off.
            await self.ask("/accounts/login/", {"username": self.name, "password": PASSWORD})

    async def _play_until(self, interrupt, live_table, most_requests):
        path = await self.open("/tables/new/", mode="solo", own_hands=2, bots=1)
        await self.sit(live_table)
        self.stay = stay = Interruption()
        solo, live = Tab(self, Table("solo", path), stay), Tab(self, live_table, stay)
        playing = asyncio.gather(solo.play(), live.play())
        goal = self.site.chance.randint(most_requests // 8, most_requests)
        while solo.requests < goal and not playing.done():
            await asyncio.sleep(0.1)
        async with self.joining:
            stay.has_begun, self.stay = True, None
        await interrupt()
        stay.is_done = True
        live_table.wake()
        await playing

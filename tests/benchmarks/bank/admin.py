"""An admin, who uses the forms of Django admin and clicks twice like everyone else."""

import csv
import html
import io
import re

from .clients import Client, SurpriseError

PASSWORD = "a long enough phrase"
LISTS = "/admin/blackjack_app"


class Admin(Client):
    def __init__(self, site):
        super().__init__("boss", site)
        self.pages = {}

    async def log_in(self):
        flags = ("--noinput", "--username", self.name, "--email", "boss@example.com")
        status, report = self.site.command("createsuperuser", *flags, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        assert status == 0, report
        await self.ask("/admin/login/")
        await self.ask("/admin/login/", {"username": self.name, "password": PASSWORD})

    async def look_up(self, client, *models):
        """Beforehand, since a name can be changed or erased."""
        for model in models:
            found = await self.ask(f"{LISTS}/{model}/?q={client.name}")
            (key,) = set(
                re.findall(rf'href="{LISTS}/{model}/(\d+)/change/', found.text.partition('"result_list"')[2])
            )
            self.pages[client, model] = f"{LISTS}/{model}/{key}/"

    async def adjust(self, client, amount):
        path = f"{self.pages[client, 'bankroll']}change/"
        earlier = (await self.ask(path)).field("earlier")
        await self._submit(path, {"amount": amount, "reason": "The bank test", "earlier": earlier})
        client.adjusted += amount
        self.site.counts["admin: adjustments"] += 1

    async def edit(self, client, **changes):
        path = f"{self.pages[client, 'player']}change/"
        form = await self.ask(path)
        shown = {name: html.unescape(form.field(name)) for name in ("name", "shown")}
        await self._submit(path, shown | changes)

    async def delete(self, client):
        await self._submit(f"{self.pages[client, 'user']}delete/", {"post": "yes"})

    async def _submit(self, path, data):
        if (status := (await self.ask_perhaps_twice(path, data)).status) != 302:
            raise SurpriseError(f"Admin had status {status} from {path}.")

    async def balance_of(self, client):
        page = await self.ask(f"{self.pages[client, 'bankroll']}change/")
        return int(page.find(r"(?s)field-shown_balance.*?₩([\d,]+)").replace(",", ""))

    async def wagers(self):
        export = await self.ask(f"{LISTS}/round/export.csv")
        return list(csv.DictReader(io.StringIO(export.text.removeprefix("\ufeff"))))

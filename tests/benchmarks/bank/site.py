"""Two servers on one database, and what is done to them."""

import asyncio
from collections import Counter
from contextlib import ExitStack

from tests.support.processes import casino, serving
from tests.support.wire import Wire

SERVERS = 2
RETRY_SECONDS = 0.2
ERRORS_BORNE = 10


class Site:
    def __init__(self, folder, postgres, chance, **settings):
        self.folder, self.postgres, self.chance = folder, postgres, chance
        self.settings = {"DATABASE_URL": postgres.new_database() if postgres else "", **settings}
        self.servers, self.stack = [], ExitStack()
        self.counts, self.tries = Counter(), 0

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stack.close()

    async def start(self):
        while len(self.servers) < SERVERS:
            starting = serving(self.folder, **self.settings)
            self.servers.append(await asyncio.to_thread(self.stack.enter_context, starting))

    async def kill(self, count=1):
        for _ in range(count):
            self.servers.pop(self.chance.randrange(len(self.servers))).kill()
            self.counts["kills"] += 1
        await self.start()

    async def crash_postgres(self):
        await asyncio.to_thread(self.postgres.crash)
        await asyncio.to_thread(self.postgres.start)
        self.counts["PostgreSQL restarts"] += 1

    def audit(self):
        """The command's exit status, and all that it printed."""
        status, output, errors = casino(self.folder, "audit", **self.settings)
        return status, (output + errors).strip()

    async def ask(self, cookies, path, data=None, *, htmx=False):
        """Send to either server, again and again until one has answered."""
        errors = 0
        while True:
            answer = await self._try(cookies, path, data, htmx) if self.servers else None
            errors += bool(answer and answer.status == 500)
            if answer and (answer.status < 500 or errors > ERRORS_BORNE):
                return answer
            self.counts[f"status {answer.status}" if answer else "cut off"] += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def _try(self, cookies, path, data, htmx):
        # In turn, so that two copies of a request meet in the database: one server would queue them.
        self.tries += 1
        wire = Wire(self.servers[self.tries % len(self.servers)].port)
        wire.cookies = cookies
        try:
            return await wire.request(path, data, htmx=htmx)
        except (OSError, EOFError):
            return None
        finally:
            wire.close()

"""Tells a table's streams of each version, and those that ask for it of what the version changed."""

import asyncio
import json
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, close_old_connections, connection
from django.utils import timezone

from blackjack_app.tables.presenters.changes import Change, Changes
from blackjack_app.tables.queries.followers import Follower
from blackjack_app.tables.queries.loading import load_state

logger = logging.getLogger(__name__)

_RENDERING = ThreadPoolExecutor(1, thread_name_prefix="table-changes")
_Events = tuple[int, dict[Follower | None, str]]
"""The latest version, and the event for each follower who has one."""


class Stream:
    __slots__ = ("change", "follower", "is_over", "version", "wake")

    def __init__(self) -> None:
        self.version = -1
        self.follower: Follower | None = None
        """Whose changes it carries, if any."""
        self.change = ""
        self.is_over = False
        self.wake = asyncio.Event()

    def hear(self, version: int, change: str = "") -> None:
        if version > self.version:
            self.version, self.change = version, change
            self.wake.set()

    def end(self, *_cause: object) -> None:
        self.is_over = True
        self.wake.set()

    def next_events(self) -> bytes:
        """A change is sent once. The version is repeated, as a sign of life."""
        change, self.change = self.change, ""
        self.wake.clear()
        return f"{change}data: {self.version}\n\n".encode()


class Subscribers:
    """The streams of one table in this process."""

    def __init__(self, code: str) -> None:
        self.streams: set[Stream] = set()
        self._code = code
        self._heard = self._told = -1
        self._changes = Changes()
        self._telling: asyncio.Task[None] | None = None

    def hear(self, version: int) -> None:
        if version <= self._heard:
            return
        self._heard = version
        if self._telling is None or self._telling.done():
            self._telling = asyncio.create_task(self._tell())

    async def _tell(self) -> None:
        while self._told < self._heard:
            version, events = self._heard, dict[Follower | None, str]()
            if followers := [stream.follower for stream in self.streams if stream.follower]:
                version, events = await self._try_to_render(version, followers)
            for stream in self.streams:
                stream.hear(version, events.get(stream.follower, ""))
            self._told = version

    async def _try_to_render(self, version: int, followers: Collection[Follower]) -> _Events:
        """Whatever goes wrong, the version is told, and each page then fetches the table."""
        try:
            return await asyncio.wrap_future(_RENDERING.submit(self._render, version, followers))
        except Error:
            _RENDERING.submit(lambda: connection.close())  # That thread's own connection.
        except Exception:
            logger.exception("A table's change could not be rendered")
        finally:
            # As after a request, so that a pool gets its connection back.
            _RENDERING.submit(close_old_connections)
        return version, {}

    def _render(self, version: int, followers: Collection[Follower]) -> _Events:
        if (state := load_state(self._code)) is None:
            return version, {}
        latest = state.table.version
        changes = self._changes.up_to(state, followers, now=timezone.now())
        return max(version, latest), {
            follower: _event(latest, change) for follower, change in changes.items()
        }


def _event(version: int, change: Change) -> str:
    data = json.dumps({"version": version, "since": change.since, "html": change.html}, ensure_ascii=False)
    return f"event: change\ndata: {data}\n\n"

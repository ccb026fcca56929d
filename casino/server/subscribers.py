"""Tells a table's streams of each version, and those that ask for it of what the version changed."""

import asyncio
import json
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, close_old_connections, connection
from django.utils import timezone, translation

from blackjack_app.tables.presenters.changes import Snapshot, change_between, snapshot_of
from blackjack_app.tables.queries.loading import load_state

logger = logging.getLogger(__name__)

_RENDERING = ThreadPoolExecutor(1, thread_name_prefix="table-changes")


class Stream:
    __slots__ = ("change", "is_over", "language", "version", "wake")

    def __init__(self) -> None:
        self.version = -1
        self.language = ""
        """That of the changes which it carries; empty if it carries none."""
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
        self._snapshot: Snapshot | None = None
        self._telling: asyncio.Task[None] | None = None

    def hear(self, version: int) -> None:
        if version <= self._heard:
            return
        self._heard = version
        if self._telling is None or self._telling.done():
            self._telling = asyncio.create_task(self._tell())

    async def _tell(self) -> None:
        while self._told < self._heard:
            version, changes = self._heard, dict[str, str]()
            if languages := {stream.language for stream in self.streams if stream.language}:
                version, changes = await self._try_to_render(version, languages)
            for stream in self.streams:
                stream.hear(version, changes.get(stream.language, ""))
            self._told = version

    async def _try_to_render(self, version: int, languages: Collection[str]) -> tuple[int, dict[str, str]]:
        """Whatever goes wrong, the version is told, and each page then fetches the table."""
        try:
            return await asyncio.wrap_future(_RENDERING.submit(self._render, version, languages))
        except Error:
            _RENDERING.submit(lambda: connection.close())  # That thread's own connection.
        except Exception:
            logger.exception("A table's change could not be drawn")
        finally:
            _RENDERING.submit(
                close_old_connections
            )  # As after a request, so that a pool gets its connection back.
        return version, {}

    def _render(self, version: int, languages: Collection[str]) -> tuple[int, dict[str, str]]:
        """The latest version, and the event for each language if there is one."""
        if (state := load_state(self._code)) is None:
            return version, {}
        before, after = self._snapshot, snapshot_of(state, now=timezone.now())
        self._snapshot, events = after, {}
        for language in languages:
            with translation.override(language):
                if before and (html := change_between(before, after)):
                    data = json.dumps({"version": after.version, "html": html}, ensure_ascii=False)
                    events[language] = f"event: change\ndata: {data}\n\n"
        return max(version, after.version), events

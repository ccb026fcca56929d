"""The transaction around every write. SQLite has one writer at a time, so its writers queue."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count
from time import monotonic

from django.db import OperationalError, connection, transaction
from django.dispatch import Signal

MOST_WAITS = 10
"""Each is as long as the connection's timeout. A further one needs someone to have committed meanwhile."""
GLANCE_MILLISECONDS = 50
STUCK_SECONDS = 2
"""How long after a refusal a writer only glances. A later one waits as usual."""

locking = Signal()
"""Sent as a transaction locks bankrolls, or the table with this `code`. The tests check their order."""


class SqliteWriters:
    def __init__(self) -> None:
        self.queue = threading.RLock()
        """SQLite's own waiting is sleep-and-retry. Queueing here is fairer."""
        self._stuck_until = 0.0

    def begin(self, opened: ExitStack) -> None:
        """Open a transaction. Call it with `queue` held."""
        connection.ensure_connection()
        for waits in count(1):
            version = _pragma("data_version")
            try:
                # All in the queue would otherwise wait in turn, each with its thread, for the same refusal.
                with _timeout(GLANCE_MILLISECONDS) if monotonic() < self._stuck_until else nullcontext():
                    opened.enter_context(transaction.atomic())
            except OperationalError as error:
                if getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    raise
                is_stuck = _pragma("data_version") == version
                self._stuck_until = monotonic() + STUCK_SECONDS if is_stuck else 0
                if is_stuck or waits == MOST_WAITS:
                    raise
            else:
                self._stuck_until = 0
                return


def _pragma(text: str) -> int:
    with connection.wrap_database_errors:
        return int(connection.connection.execute(f"PRAGMA {text}").fetchone()[0])


@contextmanager
def _timeout(milliseconds: int) -> Iterator[None]:
    usual = _pragma("busy_timeout")
    _pragma(f"busy_timeout = {milliseconds}")
    try:
        yield
    finally:
        _pragma(f"busy_timeout = {usual}")


_SQLITE_WRITERS = SqliteWriters()


@contextmanager
def write_transaction() -> Iterator[None]:
    """Keep it short: leave odds, password hashing and rendering outside, or to `transaction.on_commit`."""
    # Inside another transaction, waiting for the queue while holding the database would deadlock.
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with ExitStack() as place_in_queue, ExitStack() as opened:
        place_in_queue.enter_context(_SQLITE_WRITERS.queue)
        _SQLITE_WRITERS.begin(opened)
        # First, so that no other writer waits for what was put off until after the commit.
        transaction.on_commit(place_in_queue.close)
        yield

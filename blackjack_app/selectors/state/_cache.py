"""The tables that this process saw last. Without them a solo move takes nearly twice as long.

Every change gives a table a new version, so one small query tells whether what is remembered still holds.
"""

import threading
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import connection, transaction

from blackjack_app.models import GameSession

from ._reading import read_state
from ._table import TableState

TABLES_REMEMBERED = 128


@dataclass(slots=True)
class _Memory:
    state: TableState | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)
    """All seats ask for a new version at once, and one read serves them all."""


@lru_cache(maxsize=TABLES_REMEMBERED)
def _memory_of(code: str) -> _Memory:
    return _Memory()


def load_state(code: str, *, locks: bool = False) -> TableState | None:
    tables = GameSession.objects.filter(code=code)
    if locks:
        tables = tables.select_for_update(no_key=True)
    # With the time, because a restored backup counts through the same versions again.
    stamp = next(iter(tables.values_list("version", "changed_at")), None)
    if stamp is None:
        return None
    memory = _memory_of(code)
    with memory.reading:
        known = memory.state
        if not known or (known.table.version, known.table.changed_at) != stamp:
            known = read_state(code)
            _keep(memory, known)
        return known


def remembered(code: str) -> TableState | None:
    """It may be out of date. Only `services._locking` may call this, and checks it."""
    return _memory_of(code).state


def remember(state: TableState) -> None:
    """Keep the table that a transaction has just stored. Only `services._locking` may call this."""
    _keep(_memory_of(state.table.code), state)


def _keep(memory: _Memory, state: TableState | None) -> None:
    """Inside a transaction this waits for the commit, since a version that is rolled back comes again."""

    def keep() -> None:
        memory.state = state

    database: Any = connection
    # A test's own transaction never commits, and stands for the outside of any.
    if all(block._from_testcase for block in database.atomic_blocks):
        keep()
    else:
        transaction.on_commit(keep)

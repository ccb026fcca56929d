"""How a server uses the database. A command has no pool, and waits longer for a lock."""

from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

LOCK_WAIT_MILLISECONDS = 2_000
POOL_SIZE = 9
"""More than the threads of the slow request pools, so a move finds one that nobody holds for long."""

_POOL = {
    "min_size": 1,
    "max_size": POOL_SIZE,
    "max_idle": 60,
    "timeout": 3,
    # Each request tries afresh. The pool's own tries come ever later, long after an outage has ended.
    "reconnect_timeout": 0,
}


def configure_for_serving() -> None:
    """Call it before any thread serves. All threads share these settings."""
    if connection.vendor == "sqlite":
        connection_created.connect(_limit_busy_waits)
        return
    connection.settings_dict["OPTIONS"]["pool"] = _POOL
    # The backend checks each connection that it takes from the pool.
    connection.settings_dict.update(
        CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=False, LOCK_TIMEOUT=LOCK_WAIT_MILLISECONDS
    )


def _limit_busy_waits(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MILLISECONDS}")

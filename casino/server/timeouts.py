"""How long a request waits for a lock in the database. A command waits longer, since it keeps nobody else."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

LOCK_WAIT_MILLISECONDS = 2_000


def limit_lock_waits(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    setting = "PRAGMA busy_timeout" if connection.vendor == "sqlite" else "SET lock_timeout"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = {LOCK_WAIT_MILLISECONDS}")

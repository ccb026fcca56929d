"""Tells a database that is away, locked or full from a query of ours that is wrong."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

_SQLITE_CODES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)
_SQLITE_PRIMARY_CODE = 0xFF
# A lost connection, a standby that cannot write, no disk or memory, a lock that is held too long,
# a shutdown, and an I/O error.
_POSTGRESQL_STATES = ("08", "25006", "53", "55P03", "57", "58")


def outage_behind(error: BaseException | None) -> BaseException | None:
    """The driver's own error, if an outage led to this one. Django wraps it, and in sessions twice."""
    while error is not None and not _is_outage(error):
        error = error.__cause__ or error.__context__
    return error


@contextmanager
def skipped_in_an_outage() -> Iterator[None]:
    """For a write that a page can do without, so that it can still be read when the disk is full."""
    try:
        yield
    except DatabaseError as error:
        if not outage_behind(error):
            raise


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, sqlite3.Error):
        return (getattr(error, "sqlite_errorcode", 0) & _SQLITE_PRIMARY_CODE) in _SQLITE_CODES
    # By name, since the driver is optional. Its error has no state when the server never answered.
    if state := getattr(error, "sqlstate", None):
        return bool(state.startswith(_POSTGRESQL_STATES))
    return any(
        (kind.__module__, kind.__name__) == ("psycopg", "OperationalError") for kind in type(error).__mro__
    )

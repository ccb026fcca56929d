"""Ends a server so that its SQLite database is one whole file, whatever its threads are doing."""

import os
import signal
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NoReturn

from django.db import connection

from casino.database import database_path
from casino.signals import STOPS, StoppedError, unwinding_when_stopped
from casino.sqlite_files import open_existing, uri_of
from casino.wal import Wal

# With uvicorn's own wait, still within the ten seconds that Docker allows.
_TIMEOUT_SECONDS = 5
_RETRY_SECONDS = 0.05
_CLOSE_LAST = """
import contextlib, sqlite3, sys
with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(sys.argv[1], uri=True)) as last:
    last.execute("PRAGMA schema_version")
sys.exit(int(sys.argv[2]))
"""


def run_then_leave_one_file(serve: Callable[[], object]) -> None:
    """On SQLite it ends the process."""
    if connection.vendor != "sqlite":
        serve()
        return
    status = _exit_status_of(serve)
    for number in (signal.SIGINT, *STOPS):
        signal.signal(number, signal.SIG_IGN)
    connection.close()
    database = database_path()
    if Wal(database).exists() and not _checkpoint(database):
        _warn(database)
    _end_process(database, status)


def _exit_status_of(serve: Callable[[], object]) -> int:
    try:
        with unwinding_when_stopped():
            serve()
    except StoppedError:
        return 0  # systemd would take 143 for a failure.
    except KeyboardInterrupt:
        return 130
    except SystemExit as ending:
        if isinstance(ending.code, str):
            raise
        return ending.code or 0
    return 0


def _checkpoint(database: Path) -> bool:
    wal, deadline = Wal(database), time.monotonic() + _TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        with suppress(sqlite3.Error), closing(open_existing(database, timeout_seconds=1)) as writer:
            if wal.checkpoint(writer):
                return True
        time.sleep(_RETRY_SECONDS)
    return False


def _warn(database: Path) -> None:
    with suppress(OSError):  # The terminal may have closed.
        print(
            f"casino: The latest changes are still in {database}-wal, since another program is using the "
            "database or the disk is full. Keep the two files together, or use `casino backup`.",
            file=sys.stderr,
        )


def _end_process(database: Path, status: int) -> NoReturn:
    """SQLite removes the WAL when the last connection closes, but no thread can safely close another's.

    `exec` ends the threads and closes their files. The few lines that then run are the last connection.
    """
    if os.name == "posix" and Wal(database).exists():
        with suppress(OSError):
            sys.stdout.flush()
        with suppress(OSError):
            os.execv(sys.executable, [sys.executable, "-I", "-c", _CLOSE_LAST, uri_of(database), str(status)])
    sys.exit(status)

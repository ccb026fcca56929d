"""Opens SQLite files without Django, whose connection would switch another program's file to WAL."""

import os
import sqlite3
from pathlib import Path
from urllib.parse import quote

SIDE_FILES = ("-wal", "-shm", "-journal")


def open_existing(path: Path, *, timeout_seconds: float = 20) -> sqlite3.Connection:
    return sqlite3.connect(uri_of(path), uri=True, timeout=timeout_seconds)


def uri_of(path: Path) -> str:
    """One that makes no file where there is none."""
    # Every separator is escaped. `Path.as_uri` makes a Windows share's server a host, which SQLite refuses.
    name = quote(os.fsencode(path.absolute()), safe="")
    return f"file:{name}?mode=rw"

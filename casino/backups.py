"""Copies of the SQLite database. Each appears whole or not at all, and only its owner may read it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from casino.environment import SetupError, make_data_dir

SIDE_FILES = ("-wal", "-shm", "-journal")


def database_path() -> Path:
    if connection.vendor != "sqlite":
        raise SetupError(
            "The database is PostgreSQL. Use pg_dump to back it up; to restore, pg_restore and `casino void`."
        )
    return Path(connection.settings_dict["NAME"])


def require_database() -> None:
    """A mistyped folder, or a cron job's bare environment, must not pass for a site that is in order."""
    if connection.vendor == "sqlite" and not database_path().exists():
        raise SetupError(
            f"There is no database at {database_path()}. Check CASINO_DATA_DIR and DATABASE_URL."
        )


def dated_path(occasion: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    make_data_dir(folder)
    return folder / f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(target: Path, *, may_replace: bool = False) -> None:
    source = database_path()
    require_database()
    try:
        _check_target(source, target, may_replace=may_replace)
        with draft_beside(target) as draft:
            copy_database(source, draft)
            if not is_whole(draft):
                raise SetupError(
                    f"{source} is damaged, so {target} was not written. Restore an older backup."
                )
            if not may_replace:
                target.touch(0o600, exist_ok=False)  # Another backup may have taken the name meanwhile.
            draft.replace(target)
    except OSError as error:
        raise SetupError(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise SetupError(f"Cannot copy {source} to {target}: {error}.") from None


def _check_target(source: Path, target: Path, *, may_replace: bool) -> None:
    if os.path.realpath(target) in (os.path.realpath(source) + suffix for suffix in ("", *SIDE_FILES)):
        raise SetupError(f"{target} is the database itself. Name another file.")
    if target.exists() and not target.is_file():
        raise SetupError(f"{target} is a folder or a device. Name a file.")
    if target.exists() and not may_replace:
        raise SetupError(f"{target} exists. Name another file, or replace it with --force.")


def copy_database(source: Path, target: Path) -> None:
    with closing(open_existing(source)) as old, closing(sqlite3.connect(target)) as new:
        # In one step, which reads one snapshot. In several, each write by a player would restart it.
        old.backup(new)
        # One file, which can also be read on a read-only disk.
        new.execute("PRAGMA journal_mode=DELETE")


def is_whole(path: Path) -> bool:
    with closing(open_existing(path)) as copy:
        try:
            return bool(copy.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                return False
            raise


def open_existing(path: Path, *, timeout_seconds: float = 20) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=timeout_seconds)


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """An empty file of mode 0600, on the same file system so that it can be renamed to `target`."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".casino-", suffix=".draft")
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        for suffix in ("", *SIDE_FILES):
            Path(name + suffix).unlink(missing_ok=True)

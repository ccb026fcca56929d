"""Copies of the SQLite database. Each appears whole or not at all, and only its owner may read it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from casino.database import database_path
from casino.environment import SetupError, make_data_dir
from casino.keys.copies import put_key_in
from casino.signals import unwinding_when_stopped
from casino.sqlite_files import SIDE_FILES, open_existing


def dated_path(occasion: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    make_data_dir(folder)
    return folder / f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(target: Path, *, may_replace: bool = False) -> bool:
    """Returns whether the copy has the site's key."""
    source = database_path()
    try:
        _check_target(source, target, may_replace=may_replace)
        with draft_beside(target) as draft:
            copy_database(source, draft)
            if not is_whole(draft):
                raise SetupError(
                    f"{source} is damaged, so {target} was not written. Restore an older backup."
                )
            has_key = put_key_in(draft)
            if not may_replace:
                target.touch(0o600, exist_ok=False)  # Another backup may have taken the name meanwhile.
            draft.replace(target)
    except OSError as error:
        raise SetupError(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise SetupError(f"Cannot copy {source} to {target}: {error}.") from None
    return has_key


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
        # The callback lets Python act on a signal while the copy waits for a lock.
        old.backup(new, progress=lambda *_pages: None)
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


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """An empty file of mode 0600, on the same file system so that it can be renamed to `target`."""
    draft = target.parent / f".casino-{secrets.token_hex(8)}.draft"
    with unwinding_when_stopped():
        try:
            draft.touch(0o600, exist_ok=False)
            yield draft
        finally:
            for suffix in ("", *SIDE_FILES):
                Path(f"{draft}{suffix}").unlink(missing_ok=True)

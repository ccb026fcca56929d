"""Puts a backup in the place of the SQLite database, or into an empty PostgreSQL one."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.loader import MigrationLoader

from casino.backups import back_up, backups_folder, copy_database, dated_path, draft_beside, is_whole
from casino.database import database_path, migrations_in, require_database
from casino.environment import SetupError, make_data_dir, sqlite_database
from casino.keys.copies import RestoredKey, keep_in_data_folder, take_key_from
from casino.loading import load_into, require_no_site
from casino.prepare import migration_lock
from casino.presence import is_serving
from casino.sqlite_backend.base import DatabaseWrapper
from casino.sqlite_files import SIDE_FILES, open_existing

_FAULTS_OF_THE_FILE = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")


@dataclass(slots=True)
class Restore:
    key: RestoredKey
    replaced: Path | None = None
    """Where the database that was replaced is kept, once the block has ended."""


@contextmanager
def restoring(name: str) -> Iterator[Restore]:
    """Run the block on a migrated copy of the backup, which becomes the database only if the block ends well.

    So no crash can leave a database in place whose open rounds have not been voided. `-` is standard input.
    """
    is_sqlite = connection.vendor == "sqlite"
    place = database_path() if is_sqlite else backups_folder()
    make_data_dir(settings.DATA_DIR)
    try:
        # A server that starts meanwhile waits for this lock.
        with migration_lock(), draft_beside(place) as draft:
            if is_sqlite:
                _require_unused(place)
            else:
                require_no_site()
            with _file_of(name, beside=place) as backup:
                _copy_checked(backup, draft, "Standard input" if name == "-" else name)
            restore = Restore(take_key_from(draft))
            with _connected_to(draft):
                call_command("migrate", interactive=False, verbosity=0)
                yield restore
            if is_sqlite:
                restore.replaced = _replace(place, draft)
            else:
                _load(draft)
            keep_in_data_folder(restore.key)
    except OSError as error:
        raise _not_restored(place.parent, error.strerror or error) from None
    except sqlite3.Error as error:
        raise _not_restored(place.parent, error) from None


@contextmanager
def _file_of(name: str, *, beside: Path) -> Iterator[Path]:
    if name != "-":
        yield Path(name)
        return
    with draft_beside(beside) as received:
        with received.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield received


def _replace(database: Path, draft: Path) -> Path | None:
    _require_unused(database)
    kept = _keep_a_copy(database) if database.exists() else None
    for suffix in SIDE_FILES:
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    draft.replace(database)
    return kept


def _load(draft: Path) -> None:
    call_command("migrate", interactive=False, verbosity=0)
    postgresql = connections[DEFAULT_DB_ALIAS]
    with _connected_to(draft):
        load_into(postgresql)


def _require_unused(database: Path) -> None:
    if is_serving() or _is_open_elsewhere(database):
        raise SetupError("A server or another program is using the database. Stop it, then restore.")


def _is_open_elsewhere(database: Path) -> bool:
    try:
        with closing(open_existing(database, timeout_seconds=0)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        # A database that is missing or damaged is just what a restore is for.
        return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


def _copy_checked(backup: Path, draft: Path, name: str) -> None:
    if not backup.is_file():
        raise SetupError(f"There is no file {backup}.")
    try:
        copy_database(backup, draft)
        is_undamaged = is_whole(draft)
        applied = migrations_in(draft)
    except sqlite3.Error as error:
        raise _copy_failed(name, draft, error) from None
    if not (is_undamaged and applied):
        raise SetupError(
            f"{name} is not a usable backup of this site: it is empty, damaged, or another program's."
        )
    if not applied <= MigrationLoader(None).disk_migrations.keys():
        raise SetupError(f"{name} comes from a newer version. Upgrade, then restore.")


def _copy_failed(backup: str, draft: Path, error: sqlite3.Error) -> SetupError:
    if error.sqlite_errorname.startswith(_FAULTS_OF_THE_FILE):
        return SetupError(f"{backup} is not a usable backup of this site: {error}.")
    if error.sqlite_errorname.startswith("SQLITE_CANTOPEN"):
        return SetupError(f"Cannot read {backup}: {error}. Check its permissions.")
    return _not_restored(draft.parent, error)


def _not_restored(folder: Path, cause: object) -> SetupError:
    return SetupError(
        f"Cannot restore into {folder}: {cause}. "
        "Check that its disk has room for the backup and for a copy of the present database."
    )


@contextmanager
def _connected_to(path: Path) -> Iterator[None]:
    own = connections[DEFAULT_DB_ALIAS]
    own.close()
    connections[DEFAULT_DB_ALIAS] = DatabaseWrapper({**own.settings_dict, **sqlite_database(path)})
    try:
        yield
        # All of it must be in the one file that is renamed.
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.close()
        connections[DEFAULT_DB_ALIAS] = own


def _keep_a_copy(database: Path) -> Path:
    kept = dated_path("before-restore")
    try:
        require_database()
        back_up(kept)
    except SetupError:
        _copy_byte_for_byte(database, kept)
    return kept


def _copy_byte_for_byte(database: Path, kept: Path) -> None:
    """For a database that is damaged, or another program's. Nothing has it open."""
    suffixes = [suffix for suffix in ("-wal", "") if Path(f"{database}{suffix}").exists()]
    # Through a draft, so that a full disk leaves no half of a copy to be taken for a backup.
    with draft_beside(kept) as draft:
        for suffix in suffixes:
            _copy_durably(Path(f"{database}{suffix}"), Path(f"{draft}{suffix}"))
        for suffix in suffixes:
            Path(f"{draft}{suffix}").replace(f"{kept}{suffix}")


def _copy_durably(source: Path, copy: Path) -> None:
    copy.touch(0o600)
    shutil.copyfile(source, copy)
    with copy.open("r+b") as written:
        os.fsync(written.fileno())  # The original is about to go.

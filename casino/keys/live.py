"""Keeps the key in use and the live database together. Hold `migration_lock` to change either."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from casino.database import database_path
from casino.environment import SetupError
from casino.keys.choice import key_from_environment
from casino.keys.file import KeyFile, new_key
from casino.keys.table import KeyRecord, KeyTable
from casino.sqlite_files import SIDE_FILES

WHAT_THE_KEY_HOLDS = "every login, guest's bankroll and shared link"
HOW_TO_CHANGE = "`casino changekey --force`"


def refuse_wrong_key() -> None:
    with _live_table() as table:
        record = table.read()
        # As `restore` leaves a backup that came without its key, once it has said what that costs.
        is_given_up = _carries_key() and record == KeyRecord()
        if table.rules_out(settings.SECRET_KEY) and not is_given_up:
            raise SetupError(_wrong_key_advice(record or KeyRecord()))


def settle_key() -> None:
    """For a server, whose key has not been refused."""
    with _live_table() as table:
        _write(table, _record_of(settings.SECRET_KEY))
    if _carries_key():
        _copy_to_file(settings.SECRET_KEY)


def is_key_settled() -> bool:
    with _live_table() as table:
        return table.read() == _record_of(settings.SECRET_KEY)


def note_key() -> None:
    """For a command. It may run without the server's environment, so it settles only a key that is proven."""
    key = settings.SECRET_KEY
    with _live_table() as table:
        if table.read():
            return
        if table.confirms(key):
            _write(table, _record_of(key))
        elif _carries_key() and not table.rules_out(key):
            _write(table, KeyRecord(secret=key))


def is_right_key(key: str) -> bool:
    with _live_table() as table:
        return table.confirms(key)


def change_key() -> Path | None:
    """To the environment's, or else to a new one. Returns where the data folder's old key is kept."""
    key = key_from_environment() or new_key()
    kept = None if key_from_environment() else KeyFile(settings.DATA_DIR).store(key)
    with _live_table() as table:
        _write(table, _record_of(key))
    return kept


def _record_of(key: str) -> KeyRecord:
    return KeyRecord.of(key, carried=_carries_key())


def _carries_key() -> bool:
    return connection.vendor == "sqlite" and not key_from_environment()


@contextmanager
def _live_table() -> Iterator[KeyTable]:
    connection.ensure_connection()
    with connection.wrap_database_errors:
        yield KeyTable(connection.connection)


def _write(table: KeyTable, record: KeyRecord) -> None:
    if table.read() == record:
        return
    if record.secret:
        _make_private(database_path().resolve())
    table.write(record)


def _make_private(database: Path) -> None:
    for suffix in ("", *SIDE_FILES):
        with suppress(OSError):  # Not all are there, and exFAT has no modes.
            Path(f"{database}{suffix}").chmod(0o600)


def _copy_to_file(key: str) -> None:
    """The operator reads it there, to move the site to PostgreSQL or the key to the environment."""
    if kept := KeyFile(settings.DATA_DIR).store(key):
        print(
            f"Using the database's own secret key. The data folder had another, which is now in {kept}. "
            f"To change the key on purpose, run {HOW_TO_CHANGE}.",
            file=sys.stderr,
        )


def _wrong_key_advice(record: KeyRecord) -> str:
    path = KeyFile(settings.DATA_DIR).path
    if key_from_environment():
        source = "CASINO_SECRET_KEY"
        remedy = (
            "Unset it: the database has its key" if record.secret else "Set it to the key that the site had"
        )
    elif record.secret and record.fingerprint:
        return "The database's secret key changed, or could not be read, during the start. Start again."
    else:
        source, remedy = str(path), "Put the site's key in that file, or in CASINO_SECRET_KEY"
    return (
        f"{source} is not the secret key of this site's data, and would cut off {WHAT_THE_KEY_HOLDS}. "
        f"{remedy}. To change the key on purpose and lose those, run {HOW_TO_CHANGE}."
    )

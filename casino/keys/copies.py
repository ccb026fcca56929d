"""Puts the key into a backup, and takes it from one that is restored."""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings

from casino.keys.choice import key_from_environment
from casino.keys.file import KeyFile
from casino.keys.live import HOW_TO_CHANGE, WHAT_THE_KEY_HOLDS
from casino.keys.table import KeyRecord, KeyTable
from casino.sqlite_files import open_existing


@dataclass(frozen=True, slots=True)
class RestoredKey:
    key: str = field(repr=False)
    """Empty if it is neither in the backup nor at hand."""
    was_in_backup: bool
    stops_the_start: bool


def put_key_in(copy: Path) -> bool:
    """False if the key is not at hand, as when cron lacks the server's environment."""
    with closing(open_existing(copy)) as database:
        table = KeyTable(database)
        key = _key_of(table) or ("" if table.rules_out(settings.SECRET_KEY) else settings.SECRET_KEY)
        if key:
            table.write(KeyRecord.of(key, carried=True))
    return bool(key)


def take_key_from(draft: Path) -> RestoredKey:
    """Leave in a backup's copy what a live database holds."""
    with closing(open_existing(draft)) as database:
        table, chosen = KeyTable(database), key_from_environment()
        record, key = table.read() or KeyRecord(), _key_of(table)
        table.write(KeyRecord.of(key, carried=key != chosen) if key else record)
        is_checked = bool(chosen or (record.fingerprint and not key))
        return RestoredKey(key, bool(record.secret), is_checked and table.rules_out(settings.SECRET_KEY))


def keep_in_data_folder(restored: RestoredKey) -> None:
    if restored.key and restored.key != key_from_environment():
        KeyFile(settings.DATA_DIR).store(restored.key)


def advice_on(restored: RestoredKey) -> str:
    path = KeyFile(settings.DATA_DIR).path
    if restored.key and restored.stops_the_start:
        return (
            "CASINO_SECRET_KEY is not this backup's key, so the site will not start. "
            f"Unset it, or set it to the key that is now in {path}. "
            f"To keep yours and lose {WHAT_THE_KEY_HOLDS}, run {HOW_TO_CHANGE}."
        )
    if restored.key:
        return "" if restored.was_in_backup else "This backup lacks its secret key, but the one here fits it."
    place = "set CASINO_SECRET_KEY to it" if key_from_environment() else f"copy it to {path}"
    otherwise = f"run {HOW_TO_CHANGE}" if restored.stops_the_start else "just start"
    return (
        f"This backup lacks its secret key, which {WHAT_THE_KEY_HOLDS} needs. "
        f"It is the old site's `secret_key` file, or its CASINO_SECRET_KEY: {place} before you start. "
        f"To go on without it, {otherwise}. Accounts keep their passwords and bankrolls."
    )


def _key_of(table: KeyTable) -> str:
    if carried := (table.read() or KeyRecord()).secret:
        return carried
    if table.confirms(settings.SECRET_KEY):
        return str(settings.SECRET_KEY)
    in_file = KeyFile(settings.DATA_DIR).read()
    return in_file if in_file and table.confirms(in_file) else ""

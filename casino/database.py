"""Finds the site's database, and tells it from any other."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from casino.environment import SetupError
from casino.sqlite_files import open_existing

_APP = "blackjack_app"


def database_path() -> Path:
    if connection.vendor != "sqlite":
        raise SetupError(
            "The database is PostgreSQL. Use pg_dump to back it up; to restore, pg_restore and `casino void`."
        )
    return Path(connection.settings_dict["NAME"])


def require_database() -> None:
    """A mistyped folder, an emptied file or another program's must not pass for a site that is in order."""
    advice = "Check CASINO_DATA_DIR and DATABASE_URL"
    is_sqlite, name = connection.vendor == "sqlite", connection.settings_dict["NAME"]
    if is_sqlite and not database_path().exists():
        raise SetupError(f"There is no database at {name}. {advice}.")
    try:
        is_ours = bool(migrations_in(database_path())) if is_sqlite else _is_migrated()
    except (sqlite3.Error, DatabaseError) as error:
        raise unreachable(error) from None
    if not is_ours:
        raise SetupError(
            f"{name} is not this site's database: it is empty, or another program's. "
            f"{advice}, or restore a backup."
        )


def migrations_in(path: Path) -> set[tuple[str, str]]:
    """Ours only."""
    with closing(open_existing(path)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchall():
            return set()
        return set(database.execute("SELECT app, name FROM django_migrations WHERE app = ?", [_APP]))


def _is_migrated() -> bool:
    return any(app == _APP for app, _name in MigrationRecorder(connection).applied_migrations())


def unreachable(error: Exception) -> SetupError:
    cause = " ".join(str(error).partition("\n")[0].split())
    if connection.vendor == "sqlite":
        name = connection.settings_dict["NAME"]
        return SetupError(f"Cannot use the database {name}: {cause}. Check CASINO_DATA_DIR and DATABASE_URL.")
    return SetupError(
        f"Cannot use the database: {cause}. Check DATABASE_URL, and that PostgreSQL is running."
    )

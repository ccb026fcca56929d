"""A migration that is stopped before it is recorded has changed nothing, so the next start carries on."""

import sqlite3
from pathlib import Path

import pytest

from tests.releases.visiting import text_of
from tests.support.postgres import connect
from tests.support.processes import casino

RELEASES = Path(__file__).parents[1] / "releases"


def run(folder, url, script):
    with connect(folder, url) as database:
        (database.executescript if isinstance(database, sqlite3.Connection) else database.execute)(script)


def stop_at(record, folder, url):
    """By a row that clashes with the record, at the moment at which a stop would do most harm."""
    run(
        folder,
        url,
        "INSERT INTO django_migrations (app, name, applied) VALUES ('other', 'in the way', '2026-01-01');"
        f"CREATE UNIQUE INDEX clash ON django_migrations ((1)) WHERE name IN ('{record}', 'in the way')",
    )
    status, _, errors = casino(folder, "migrate", DATABASE_URL=url)
    assert (status, "clash" in errors) == (1, True)
    run(folder, url, "DROP INDEX clash")


def test_a_first_start_carries_on(tmp_path, database_url):
    assert casino(tmp_path, "migrate", "auth", DATABASE_URL=database_url)[0] == 0

    stop_at("0002_links_and_guests_left_behind", tmp_path, database_url)

    status, _, errors = casino(tmp_path, "clearsessions", DATABASE_URL=database_url)
    assert status == 0, errors
    with connect(tmp_path, database_url) as database:
        assert database.execute("SELECT count(*) FROM auth_group_permissions").fetchone() == (8,)


@pytest.mark.slow
def test_an_upgrade_carries_on(tmp_path, database_url):
    engine = "postgresql" if database_url else "sqlite"
    run(tmp_path, database_url, text_of(RELEASES / "0.2.0" / engine / "dump.sql"))

    stop_at("0019_late_grades", tmp_path, database_url)

    assert casino(tmp_path, "audit", DATABASE_URL=database_url)[0] == 0

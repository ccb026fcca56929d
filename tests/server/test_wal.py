"""SQLite before 3.51.3 can lose a commit if a checkpoint overlaps a write, so none of ours may."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from casino import environment
from casino.wal import WAL_LIMIT_BYTES

ADD = "INSERT INTO ballast VALUES (zeroblob(%s))"


@pytest.fixture
def site(tmp_path, monkeypatch, django_db_blocker):
    """A connection as the site makes them, which waits for no lock."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    config = environment.database(tmp_path)
    config["OPTIONS"]["timeout"] = 0
    with (
        django_db_blocker.unblock(),
        closing(ConnectionHandler({"default": config})["default"]) as connection,
    ):
        cursor = connection.cursor()
        cursor.execute("CREATE TABLE ballast (bytes)")
        yield cursor


@pytest.fixture
def database(tmp_path):
    return tmp_path / "casino.sqlite3"


def test_a_checkpoint_waits_for_the_write_lock(site, database):
    site.execute(ADD, [2 * WAL_LIMIT_BYTES])

    with closing(sqlite3.connect(database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            site.execute(ADD, [1])
        assert database.stat().st_size < WAL_LIMIT_BYTES

    site.execute(ADD, [1])
    assert database.stat().st_size > 2 * WAL_LIMIT_BYTES


@pytest.mark.parametrize(
    ("begin", "commit"), [("BEGIN IMMEDIATE", "COMMIT"), ("", "")], ids=["transactions", "autocommit"]
)
def test_the_wal_stays_bounded(site, tmp_path, begin, commit):
    sizes = []
    for _ in range(40):
        site.execute(begin)
        site.execute(ADD, [WAL_LIMIT_BYTES // 10])
        site.execute(commit)
        sizes.append((tmp_path / "casino.sqlite3-wal").stat().st_size)

    assert max(sizes) < WAL_LIMIT_BYTES * 1.2


def test_a_long_reader_stops_no_write_and_the_wal_shrinks_after_it(site, database, tmp_path):
    with closing(sqlite3.connect(database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM ballast")
        for _ in range(3):
            site.execute(ADD, [WAL_LIMIT_BYTES])

    site.execute(ADD, [1])

    assert (tmp_path / "casino.sqlite3-wal").stat().st_size <= WAL_LIMIT_BYTES

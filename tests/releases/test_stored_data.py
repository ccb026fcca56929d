"""What each release stored, opened by this version's real server and commands."""

import json
import re
import sqlite3
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.releases.keeping import keeps
from tests.releases.make import SECRET_KEY
from tests.releases.visiting import SAMPLES, rows_in, scripts_in, text_of, visit_as_member
from tests.support.postgres import connect
from tests.support.processes import casino, migrated, serving
from tests.support.wire import Wire, run

NAMES = [f"{sample.parent.name}-{sample.name}" for sample in SAMPLES]
ENGINE_MARKS = {"sqlite": (), "postgresql": pytest.mark.postgres}
POSTGRESQL_SCHEMA = [
    "SELECT table_name, column_name, data_type, character_maximum_length, is_nullable, column_default"
    " FROM information_schema.columns WHERE table_schema = 'public'",
    "SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = 'public'",
    "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint"
    " WHERE connamespace = 'public'::regnamespace",
]
# Loading a dump moves those of a condition.
CASTS_AND_BRACKETS = re.compile(r"::(text(\[])?|character varying)|[()]")


@dataclass
class Site:
    sample: Path
    folder: Path
    settings: dict

    def connect(self):
        return connect(self.folder, self.settings["DATABASE_URL"])

    def rows(self):
        dump = text_of(self.sample / "dump.sql")
        tables = set(re.findall(r"INSERT INTO \W?(?:public\.)?(blackjack_app_\w+)", dump))
        with self.connect() as database:
            found = {table: database.execute(f"SELECT * FROM {table} ORDER BY 1") for table in tables}
            return {
                table: [
                    dict(zip((each[0] for each in cursor.description), row, strict=True)) for row in cursor
                ]
                for table, cursor in found.items()
            }


@pytest.fixture(
    scope="module", params=[pytest.param(each, marks=ENGINE_MARKS[each.name]) for each in SAMPLES], ids=NAMES
)
def upgrade(request, tmp_path_factory):
    """A sample's site once `audit` has migrated it, which takes seconds, and its rows before and after."""
    sample = request.param
    url = request.getfixturevalue("postgres").new_database() if sample.name == "postgresql" else ""
    site = Site(
        sample, tmp_path_factory.mktemp("site"), {"DATABASE_URL": url, "CASINO_SECRET_KEY": SECRET_KEY}
    )
    with site.connect() as database:
        (database.execute if url else database.executescript)(text_of(sample / "dump.sql"))
    before = site.rows()
    assert casino(site.folder, "audit", **site.settings)[0] == 0
    return site, before, site.rows()


def test_every_release_is_among_the_samples():
    releases = ("0.1.0", "0.2.0", "0.3.0")
    assert {f"{release}-{engine}" for release in releases for engine in ENGINE_MARKS} <= set(NAMES)


@pytest.mark.slow_after_first
def test_every_row_outlasts_the_migrations_and_the_books_add_up(upgrade):
    _site, before, after = upgrade

    assert len(before["blackjack_app_round"]) > 10
    assert keeps(after, before)


@pytest.mark.slow_after_first
def test_an_upgraded_database_has_the_schema_of_a_new_one(upgrade, tmp_path, request):
    """It would not if a released migration had been edited, or if the squashed one made something else."""
    site, *_rows = upgrade
    url = site.settings["DATABASE_URL"] and request.getfixturevalue("postgres").new_site()

    with site.connect() as upgraded, connect(migrated(tmp_path), url) as new:
        assert names_in(upgraded) == names_in(new)


def names_in(database):
    """Without the key's table, which no migration makes."""
    if isinstance(database, sqlite3.Connection):
        found = database.execute(
            "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name != 'casino_key'"
        )
        return {name: set(re.findall(r'"(\w+)"', sql)) for name, sql in found}
    rows = (row for query in POSTGRESQL_SCHEMA for row in database.execute(query) if row[0] != "casino_key")
    return {CASTS_AND_BRACKETS.sub("", repr(row)) for row in rows}


@pytest.mark.slow_after_first
def test_a_member_finds_their_records_and_a_guest_their_open_hand(upgrade):
    site, *_rows = upgrade
    shown = json.loads(text_of(site.sample / "shown.json"))

    async def as_guest(guest):
        name = shown["guest"].get("cookie_name", "sessionid")
        guest.cookies[name], guest.table = shown["guest"]["cookie"], shown["guest"]["table"]
        assert re.findall(r'data-card="(\w+)"', (await guest.look()).text) == shown["guest"]["cards"]
        guest.cookies.pop("sessionid", None)  # As another site on this host would.
        assert (await guest.move("stand")).find(r'data-outcome="(\w+)"')
        assert (await guest.request(shown["shared"])).status == 200

    with serving(site.folder, **site.settings) as server:
        run(visit_as_member(Wire(server.port), site.sample))
        run(as_guest(Wire(server.port)))

    assert casino(site.folder, "audit", **site.settings)[0] == 0


@pytest.mark.parametrize("sample", SAMPLES, ids=NAMES)
def test_an_export_verifies_and_replays_to_the_profits_that_were_paid(sample, tmp_path):
    export, paid = sample / "history.jsonl", rows_in(text_of(sample / "history.csv"))
    scripts = scripts_in(text_of(export))

    verified = casino(tmp_path, "verify", export)[1]
    results = scripts_in(casino(tmp_path, "replay", export)[1])

    assert verified.startswith(f"Rounds verified: {len(scripts)}\n")
    profits = {
        (script["round"], seat["name"]): seat["profit"]
        for script, result in zip(scripts, results, strict=True)
        for seat in result["seats"]
    }
    assert len(paid) >= len(scripts) > 5
    for row in paid:
        assert profits[int(row["round"]), row["name"].lstrip("'")] == int(row["profit"])

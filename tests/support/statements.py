"""A plugin: a second database is spared the tests of pages that would send it no new statement."""

import hashlib
import json
import re
import time
from functools import cache
from pathlib import Path

import pytest
from django.db import connection

from tests.support.once import shared_folder

TESTS = Path(__file__).parents[1]
# What these check is worked out in Python. Tests of locks, constraints, sums and searches are elsewhere.
ABOUT_PAGES = [
    *("lab", "lobby", "planner", "strategy", "training", "accounts/test_logging_in_as_a_guest.py"),
    *(
        "server",
        "core/test_site.py",
        "core/test_ticker.py",
        "core/test_limits.py",
        "tables/test_side_bets.py",
    ),
    *("tournaments/test_game_night.py", "tables/test_currency.py", "tables/test_index_plays.py"),
    *(f"tournaments/test_{name}.py" for name in ("entry", "playing_pages", "setup_pages")),
    *(f"tables/test_{name}.py" for name in ("changes", "coach", "counting", "faces", "live_changes")),
    *(f"tables/test_{name}.py" for name in ("live_pages", "rule_options", "seat_setup", "table")),
]
COUNTING_FIXTURES = {"django_assert_num_queries", "django_assert_max_num_queries"}
_VALUES = re.compile(r"(%s|\b\d+\b)(, (%s|\d+\b))*")


def pytest_addoption(parser):
    parser.addoption(
        "--new-sql-only", action="store_true", help="skip page tests that only repeat others' SQL"
    )


@pytest.fixture(autouse=True)
def _note_statements(request):
    if connection.vendor != "sqlite" or not request.node.get_closest_marker("database"):
        yield
        return
    sent, start = set(), time.process_time()

    def note(execute, sql, *arguments):
        sent.add(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        yield
    shapes = [_shape_of(sql) for sql in sent if "SAVEPOINT" not in sql]
    _path_of(request.node).write_text(json.dumps([time.process_time() - start, shapes]))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """It wraps the others, so that only the tests that `-m` and `-k` have left count as sending anything."""
    yield
    if config.getoption("new_sql_only"):
        spared = _spared(items)
        config.hook.pytest_deselected(items=list(spared))
        items[:] = [item for item in items if item not in spared]


def _spared(items):
    """The quickest test to send a statement is kept, as is a quick-run test that has left no notes."""
    spared = {item for item in items if item.get_closest_marker("slow") and _is_about_pages(item)}
    # The slow tests may be running on SQLite just now, and all workers must choose alike.
    quick = [item for item in items if not item.get_closest_marker("slow") and _path_of(item).exists()]
    notes = {item: json.loads(_path_of(item).read_text()) for item in quick}
    sent = set()
    for item in sorted(notes, key=lambda item: (_is_about_pages(item), notes[item][0])):
        if _is_about_pages(item) and sent.issuperset(notes[item][1]):
            spared.add(item)
        sent.update(notes[item][1])
    return spared


def _is_about_pages(item):
    commits = "transactional_db" in item.fixturenames or any(
        mark.kwargs.get("transaction") for mark in item.iter_markers("django_db")
    )
    if commits or COUNTING_FIXTURES & set(item.fixturenames):
        return False
    return any(item.path.is_relative_to(TESTS / each) for each in ABOUT_PAGES)


@cache
def _shape_of(sql):
    return _digest(_VALUES.sub("?", sql))


def _path_of(item):
    return shared_folder() / f"sql-{_digest(item.nodeid)}"


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]

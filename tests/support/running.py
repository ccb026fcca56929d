"""A plugin: which tests are slow or use the database, and how their processes start."""

import signal
import sys
from contextlib import nullcontext

import pytest

from tests.support.processes import forking

DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup", "live_server"}


def pytest_configure():
    """`nohup` and a shell's `&` ignore these. A child would inherit that, but it inherits no handler."""
    for number in signal.Signals:
        if number.name in ("SIGHUP", "SIGINT") and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_signal: None)


def pytest_itemcollected(item):
    is_later_case = item.get_closest_marker("slow_after_first") and any(item.callspec.indices.values())
    if is_later_case or item.get_closest_marker("postgres"):
        item.add_marker("slow")
    if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames):
        item.add_marker("database")
    if "chromium" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture(scope="session", autouse=True)
def _processes_are_forks():
    with forking() if sys.platform == "linux" else nullcontext():
        yield

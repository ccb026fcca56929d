import gc
import os
import sys
from functools import partial
from pathlib import Path

import pytest
import segno
from django.template import Template
from django.test.utils import _TestState
from hypothesis import HealthCheck, settings

from blackjack_app.models import User
from tests.support.lock_order import check_lock_order
from tests.support.once import shared_folder
from tests.support.postgres import running_postgres
from tests.support.visitor import PASSWORD, Visitor

pytest_plugins = [
    f"tests.support.{name}"
    for name in ("database", "deep_calls", "drift", "forgetting", "running", "statements")
]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=5_000)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
SLOWEST_FIRST = [TESTS / name for name in ("server", "browser", "core", "commands", "releases", "training")]


def pytest_configure(config):
    check_lock_order()
    shared_folder()
    gc.set_threshold(20_000)
    # Many container images set this, and each of hundreds of processes would then compile Django anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def pytest_xdist_auto_num_workers(config):
    """One file would go to one worker, so it needs none."""
    first, *others = {argument.partition("::")[0] for argument in config.args}
    return 0 if first.endswith(".py") and not others else None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Quick files come last, so that the workers finish together."""
    items.sort(key=lambda item: ([not item.path.is_relative_to(each) for each in SLOWEST_FIRST], item.path))


def pytest_collection_finish():
    # What is loaded by now stays to the end, and the garbage collector need not go through it each time.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _no_idle_threads_in_commands():
    """NumPy starts a thread for each core, and each spins for a while in every process that a test starts.

    Set any earlier, it would reach the tests' own NumPy, whose threads the odds must be seen to limit.
    """
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


@pytest.fixture(scope="session", autouse=True)
def _no_record_of_templates(django_test_environment):
    """Django's test client copies the context of every template that it meets, and no test reads those."""
    Template._render = _TestState.saved_data.template_render


@pytest.fixture(scope="session", autouse=True)
def _qr_codes_take_the_first_mask():
    """Trying all eight takes as long as the rest of the page, and any of them makes a valid code."""
    segno.make_qr = partial(segno.make_qr, mask=0)


@pytest.fixture
def guest(db):
    return Visitor()


@pytest.fixture
def boss(db):
    """A superuser, logged in."""
    visitor = Visitor()
    visitor.client.force_login(User.objects.create_superuser("boss", password=PASSWORD))
    return visitor


@pytest.fixture(scope="session")
def postgres():
    with running_postgres(fsync=False) as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def database_url(request):
    """An empty database of each kind, for real servers."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def site_url(request):
    """As `database_url`, for a test that is not about the first start."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_site()

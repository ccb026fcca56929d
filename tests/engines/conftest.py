import pytest
from django.db import connection

from tests.support import engines
from tests.support.chromium import PHONE
from tests.support.processes import serving


@pytest.fixture(scope="module")
def server(django_db_setup, tmp_path_factory):
    """The real one, which pushes changes. It has the test's database, so that a deck can be stacked."""
    if connection.vendor != "sqlite":
        pytest.skip("A browser sees the same pages on any database.")
    url = f"sqlite:///{connection.settings_dict['NAME']}"
    with serving(tmp_path_factory.mktemp("site"), DATABASE_URL=url) as running:
        yield running


@pytest.fixture(scope="module", params=[engines.webkit, engines.firefox])
def engine(request, server, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as window:
        window.site = f"http://127.0.0.1:{server.port}"
        yield window


@pytest.fixture
def window(engine, transactional_db):
    """A new visitor's, on a phone."""
    yield engine.resize(PHONE)
    engine.go("/healthz").driver.delete_all_cookies()

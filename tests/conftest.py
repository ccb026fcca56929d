import pytest
from hypothesis import HealthCheck, settings

from blackjack_app.models import User
from tests.support.postgres import running_postgres
from tests.support.visitor import PASSWORD, Visitor

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=5_000)
settings.load_profile("seeded")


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
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def database_url(request):
    """An empty database of each kind, for real servers."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()

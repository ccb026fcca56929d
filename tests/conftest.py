import pytest
from hypothesis import HealthCheck, settings

from blackjack_app.models import User
from tests.support.visitor import PASSWORD, Visitor

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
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

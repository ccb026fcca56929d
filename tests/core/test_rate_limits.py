from datetime import timedelta
from functools import partial

import pytest

from blackjack_app.accounts.errors import AccountError
from blackjack_app.accounts.services.users import LOGINS
from tests.support.refusals import refused
from tests.support.tables import NOON, at_once


@pytest.mark.django_db
def test_a_limit_ends_with_its_window():
    for _ in range(LOGINS.attempts):
        LOGINS.spend("ara", now=NOON)

    with refused(AccountError.TOO_MANY_LOGINS, minutes=1):
        LOGINS.spend("ara", now=NOON + LOGINS.window - timedelta(seconds=1))
    LOGINS.spend("ara", now=NOON + LOGINS.window)


@pytest.mark.django_db(transaction=True)
def test_attempts_at_once_all_count():
    assert at_once([partial(LOGINS.spend, "ara", now=NOON)] * 8).count(None) == LOGINS.attempts

"""Which database errors are outages. `tests/server/test_outages.py` has the real ones."""

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import Error, connection, transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from blackjack_app.core.outages import outage_behind
from blackjack_app.models import User
from tests.support.visitor import Visitor


@pytest.mark.parametrize(
    "query", ["SELECT * FROM no_such_table", "SELEKT 1", "INSERT INTO django_migrations (app) VALUES (NULL)"]
)
def test_a_wrong_query_is_no_outage(db, query):
    with pytest.raises(Error) as caught, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(query)

    assert outage_behind(caught.value) is None


def test_a_session_that_cannot_be_saved_is_an_outage_and_no_bad_request(transactional_db):
    visitor = Visitor().sit_solo()
    read_only, writable = {
        "sqlite": ("PRAGMA query_only = ON", "PRAGMA query_only = OFF"),
        "postgresql": ("SET default_transaction_read_only = on", "RESET default_transaction_read_only"),
    }[connection.vendor]
    user = User.objects.create_user("ara", password="x")
    link = reverse(
        "password-reset-confirm",
        args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)],
    )
    connection.cursor().execute(read_only)
    try:
        # Opening the link writes nothing but the session.
        visitor.get(link)
    finally:
        connection.cursor().execute(writable)

    assert (visitor.status, visitor.text("h1")) == (503, "The site is unavailable")
    assert visitor.values("main a", "href") == [""]

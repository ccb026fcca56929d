"""Django's sessions, read by a fixed query. Their writes take their place among all others."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.utils import timezone

from blackjack_app.core.fixed_sql import FixedQuery, arguments
from blackjack_app.core.transactions import write_transaction

_SESSION = FixedQuery(Session.objects.filter(pk=arguments()))


# The class's name is in the salt of every stored session.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        found: list[Session] = [row for (row,) in _SESSION.instances(self.session_key or "")]
        if found and found[0].expire_date > timezone.now():
            return found[0]
        self._session_key = None
        return None

    def save(self, must_create: bool = False) -> None:
        try:
            with write_transaction():
                super().save(must_create)
        except DatabaseError as error:
            if must_create:
                raise
            raise UpdateError from error  # As Django's own does.

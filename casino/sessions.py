"""Django's sessions, whose writes take their place among all others."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError

from blackjack_app.core.transactions import write_transaction


# The class's name is in the salt of every stored session.
class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        try:
            with write_transaction():
                super().save(must_create)
        except DatabaseError as error:
            if must_create:
                raise
            raise UpdateError from error  # As Django's own does.

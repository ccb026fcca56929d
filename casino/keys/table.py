"""What a database knows of its key.

The table has no model, which keeps it out of admin and `dumpdata`. It has no migration either, since the
settings read it, and the backup of a database that is not yet migrated needs it too.
"""

import sqlite3
from dataclasses import dataclass, field
from typing import Any, Self

from django.core.signing import BadSignature, Signer
from django.utils.crypto import salted_hmac

_SESSION_SALT = "django.contrib.sessions.SessionStore"


def fingerprint_of(key: str) -> str:
    return salted_hmac("casino.keys", "fingerprint", secret=key, algorithm="sha256").hexdigest()


@dataclass(frozen=True, slots=True)
class KeyRecord:
    fingerprint: str = ""
    """Empty while the key is still open: the first server to start settles it."""
    secret: str = field(default="", repr=False)
    """The key itself, where the database carries it."""

    @classmethod
    def of(cls, key: str, *, carried: bool) -> Self:
        return cls(fingerprint_of(key), key if carried else "")


class KeyTable:
    def __init__(self, database: Any) -> None:
        """Takes a connection of sqlite3 or psycopg. Django's would log the key when debugging."""
        self._database = database
        self._is_sqlite = isinstance(database, sqlite3.Connection)

    def read(self) -> KeyRecord | None:
        if not self._has("casino_key"):
            return None
        rows = self._database.execute("SELECT fingerprint, secret FROM casino_key").fetchall()
        return KeyRecord(*rows[0]) if rows else None

    def write(self, record: KeyRecord) -> None:
        if self._is_sqlite:
            self._database.execute("PRAGMA secure_delete=ON")  # Or a key that is removed stays in its page.
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS casino_key "
            "(id integer PRIMARY KEY CHECK (id = 1), fingerprint text NOT NULL, secret text NOT NULL)"
        )
        marks = "?, ?" if self._is_sqlite else "%s, %s"
        self._database.execute(
            f"INSERT INTO casino_key VALUES (1, {marks}) "
            "ON CONFLICT (id) DO UPDATE SET fingerprint = excluded.fingerprint, secret = excluded.secret",
            [record.fingerprint, record.secret],
        )
        self._database.commit()

    def confirms(self, key: str) -> bool:
        """By the fingerprint. Releases up to 0.2.0 stored none, but their sessions are signed."""
        if fingerprint := self._fingerprint():
            return fingerprint == fingerprint_of(key)
        return self._has_sessions() and self._has_session_signed_with(key)

    def rules_out(self, key: str) -> bool:
        return bool(self._fingerprint() or self._has_sessions()) and not self.confirms(key)

    def _fingerprint(self) -> str:
        return (self.read() or KeyRecord()).fingerprint

    def _has_sessions(self) -> bool:
        return self._has("django_session") and self._finds("SELECT 1 FROM django_session LIMIT 1")

    def _has_session_signed_with(self, key: str) -> bool:
        """Any will do, since such a site may have changed its key."""
        signer = Signer(key=key, salt=_SESSION_SALT, fallback_keys=[])
        sessions = self._database.execute("SELECT session_data FROM django_session ORDER BY expire_date DESC")
        try:
            return any(_is_signed(session, signer) for (session,) in sessions)
        finally:
            sessions.close()

    def _has(self, table: str) -> bool:
        if self._is_sqlite:
            return self._finds(f"SELECT 1 FROM sqlite_master WHERE name = '{table}'")
        return self._finds(f"SELECT 1 WHERE to_regclass('{table}') IS NOT NULL")

    def _finds(self, query: str) -> bool:
        return bool(self._database.execute(query).fetchall())


def _is_signed(session: str, signer: Signer) -> bool:
    try:
        signer.unsign(session)
    except BadSignature:
        return False
    return True

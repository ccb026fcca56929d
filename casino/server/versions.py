"""Learns of changes to live tables, whichever process or machine made them."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from django.db import Error, connection

from blackjack_app.models import GameSession
from blackjack_app.models.tables import CHANGES_CHANNEL

SQLITE_POLL_SECONDS = 0.05
POOLER_POLL_SECONDS = 0.1
RETRY_SECONDS = 1
QUIET_SECONDS = 10
_CODES_IN_A_QUERY = 500

logger = logging.getLogger(__name__)


class VersionWatcher(threading.Thread):
    """One thread and one connection for all of a process's streams."""

    def __init__(
        self, *, watched: Callable[[], list[str]], publish: Callable[[dict[str, int]], object]
    ) -> None:
        super().__init__(name="table-versions", daemon=True)
        self._watched, self._publish = watched, publish
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        follow = self._poll_sqlite if connection.vendor == "sqlite" else self._follow_postgresql
        while not self._stopped.is_set():
            try:
                with connection.wrap_database_errors:
                    follow()
            except Error as error:
                logger.warning("Live tables wait for the database: %s", str(error).partition("\n")[0])
                connection.close()
                self._stopped.wait(RETRY_SECONDS)

    def _poll_sqlite(self) -> None:
        last = None
        while not self._stopped.wait(SQLITE_POLL_SECONDS):
            with connection.cursor() as cursor:
                # It differs whenever another connection has committed.
                now = cursor.execute("PRAGMA data_version").fetchone()
            if now != last:
                self._publish_all()
                last = now

    def _follow_postgresql(self) -> None:
        if not connection.is_behind_pooler:  # type: ignore[attr-defined]
            self._listen_to_postgresql()
        # A pooler would take a LISTEN without a word, and pass nothing on.
        while not self._stopped.wait(POOLER_POLL_SECONDS):
            self._publish_all()
            connection.close()

    def _listen_to_postgresql(self) -> None:
        driver: Any = connection.Database  # type: ignore[attr-defined]
        with driver.connect(**connection.get_connection_params(), autocommit=True) as listener:
            listener.execute(f"LISTEN {CHANGES_CHANNEL}")
            # Whatever changed while nobody listened.
            self._publish_all()
            connection.close()
            while not self._stopped.is_set():
                for notice in listener.notifies(timeout=QUIET_SECONDS):
                    code, version = notice.payload.split()
                    self._send({code: int(version)})
                listener.execute("SELECT 1")  # A connection that died silently fails here.

    def _publish_all(self) -> None:
        codes = self._watched()
        for start in range(0, len(codes), _CODES_IN_A_QUERY):
            tables = GameSession.objects.filter(code__in=codes[start : start + _CODES_IN_A_QUERY])
            self._send(dict(tables.values_list("code", "version")))

    def _send(self, versions: dict[str, int]) -> None:
        if not self._stopped.is_set():
            self._publish(versions)

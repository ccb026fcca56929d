"""A pooler in transaction mode lends a backend for one transaction, so nothing here outlasts one."""

from typing import Any
from weakref import WeakKeyDictionary

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError

_is_behind_pooler: WeakKeyDictionary[Connection[Any], bool] = WeakKeyDictionary()


class DatabaseWrapper(base.DatabaseWrapper):
    """Its settings may have a `LOCK_TIMEOUT`, in milliseconds."""

    pool: Any

    @property
    def is_behind_pooler(self) -> bool:
        self.ensure_connection()
        return _is_behind_pooler[self.connection]

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Not the pool's own check, which sleeps ever longer for each connection that a restart broke."""
        for _ in range(self.pool.max_size if self.pool else 0):
            if not self.pool.get_stats()["pool_size"]:
                # The pool has lost them all, and would wait. This fails at once, and says why.
                Connection.connect(**conn_params).close()
            if self._is_alive(lent := super().get_new_connection(conn_params)):
                return lent
            lent.close()
            self.pool.putconn(lent)
        return super().get_new_connection(conn_params)

    def _is_alive(self, lent: Connection[Any]) -> bool:
        try:
            self.pool.check_connection(lent)
        except OperationalError:
            return False
        return True

    def init_connection_state(self) -> None:
        super().init_connection_state()
        if self.connection in _is_behind_pooler:
            return
        # A pooler makes up the process id that it greets a client with.
        (process_id,) = self.connection.execute("SELECT pg_backend_pid()").fetchone()
        is_behind_pooler = process_id != self.connection.info.backend_pid
        if not is_behind_pooler:
            self._limit_lock_waits("SESSION")
        _is_behind_pooler[self.connection] = is_behind_pooler

    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit and _is_behind_pooler.get(self.connection):
            self._limit_lock_waits("LOCAL")

    def _limit_lock_waits(self, scope: str) -> None:
        if milliseconds := self.settings_dict.get("LOCK_TIMEOUT"):
            with self.wrap_database_errors:
                self.connection.execute(f"SET {scope} lock_timeout = {milliseconds}")

    def chunked_cursor(self) -> Any:
        """Behind a pooler, `iterator` streams only inside a transaction."""
        is_lost_at_once = self.is_behind_pooler and not self.in_atomic_block
        return self.cursor() if is_lost_at_once else super().chunked_cursor()

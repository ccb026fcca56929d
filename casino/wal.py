"""Checkpoints SQLite's write-ahead log (WAL), always under the write lock.

SQLite's own checkpoints take no such lock. Before 3.51.3, one that starts while another thread or process
restarts the WAL can mark later commits as copied, and they are lost: https://sqlite.org/wal.html#walresetbug
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from casino.sqlite_files import open_existing

WAL_LIMIT_BYTES = 4 * 1024 * 1024
_RETRY_BYTES = 256 * 1024


class Wal:
    def __init__(self, database: Path) -> None:
        self._database = database
        # SQLite keeps it beside a symbolic link's target.
        self._path = Path(f"{database.resolve()}-wal")
        self._tried_at_bytes = 0

    def exists(self) -> bool:
        return self._path.exists()

    def keep_bounded(self, writer: sqlite3.Connection) -> None:
        """Call it before a write, which then restarts the WAL and cuts its file back to the limit."""
        size = self._size_bytes()
        if size <= WAL_LIMIT_BYTES:
            self._tried_at_bytes = 0
        # A long reader, such as an audit, defeats every try until it ends.
        elif abs(size - self._tried_at_bytes) >= _RETRY_BYTES:
            self.checkpoint(writer)
            self._tried_at_bytes = size

    def checkpoint(self, writer: sqlite3.Connection) -> bool:
        """Whether the database's own file now has every commit. `writer` only holds the lock."""
        # Not a FULL or TRUNCATE checkpoint: one that cannot get the lock goes on without it.
        writer.execute("BEGIN IMMEDIATE")
        try:
            return self._copy_commits()
        finally:
            writer.execute("COMMIT")

    def _copy_commits(self) -> bool:
        # Commits are safe in the WAL, so a failure here need not fail the write that follows.
        with suppress(sqlite3.OperationalError), closing(open_existing(self._database)) as copier:
            copier.execute("PRAGMA synchronous=FULL")
            is_busy, frames, copied = copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            return not is_busy and frames == copied
        return False

    def _size_bytes(self) -> int:
        try:
            return self._path.stat().st_size
        except OSError:
            return 0

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction

from ._sqlite_writers import SqliteWriters

_SQLITE_WRITERS = SqliteWriters()


@contextmanager
def write_transaction() -> Iterator[None]:
    """Keep it short: leave odds, password hashing and rendering outside, or to `transaction.on_commit`."""
    # Inside another transaction, waiting for the queue while holding the database would deadlock.
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with ExitStack() as place_in_queue, ExitStack() as opened:
        place_in_queue.enter_context(_SQLITE_WRITERS.queue)
        _SQLITE_WRITERS.begin(opened)
        # First, so that no other writer waits for what was put off until after the commit.
        transaction.on_commit(place_in_queue.close)
        yield

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

# SQLite has one writer at a time, and its own waiting is sleep-and-retry. Queueing here is fairer.
_SQLITE_WRITER = threading.RLock()


@contextmanager
def write_transaction() -> Iterator[None]:
    """Keep it short: no odds, password hashing or rendering inside."""
    # Inside another transaction, waiting for the queue while holding the database would deadlock.
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _SQLITE_WRITER if must_queue else nullcontext(), transaction.atomic():
        yield

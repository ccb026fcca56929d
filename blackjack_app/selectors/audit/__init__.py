"""Recomputes the stored money and shuffles from what they follow from, while people play."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from blackjack_app.models import Round, Seat, Transfer

from ._chips import audit_chips
from ._finding import Finding, Progress
from ._ledger import audit_ledger
from ._merges import audit_merges
from ._rounds import audit_rounds
from ._seats import audit_seats, scores_of
from ._sums import audit_sums, audit_sums_of

__all__ = ["Finding", "audit_sums_of", "findings", "row_counts", "scores_of", "snapshot"]


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it is at one moment, without making any writer wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Not `atomic`: that begins IMMEDIATE here, and would hold the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()


def row_counts() -> dict[str, int]:
    """What `findings` goes through, and reports to its `progress`."""
    return {
        "transfers": Transfer.objects.count(),
        "rounds": Round.objects.count(),
        "seats": Seat.objects.count(),
    }


def findings(progress: Progress = lambda rows: None) -> Iterator[Finding]:
    """All that does not add up. Read it inside `snapshot`."""
    yield from audit_ledger(progress)
    yield from audit_merges()
    yield from audit_rounds(progress)
    yield from audit_seats(progress)
    yield from audit_chips()
    yield from audit_sums()

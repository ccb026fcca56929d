"""The transaction around every change to a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connection

from blackjack_app.models import GameSession
from blackjack_app.models.tables import CHANGES_CHANNEL
from blackjack_app.selectors.state import TableState, load_state

from ._ledger import lock_bankrolls
from ._transaction import write_transaction


@contextmanager
def changing_table(code: str, *, now: datetime) -> Iterator[TableState]:
    """Lock the table, then its bankrolls, and give it a new version unless the block raises."""
    with write_transaction():
        state = _locked_state(code)
        yield state
        state.table.version += 1
        state.table.changed_at = now
        state.table.save(update_fields=["version", "changed_at", "deadline", "host"])
        _tell_other_servers(state.table)
    for work in state.afterwards:
        work()


def _locked_state(code: str) -> TableState:
    # SQLite's transaction already holds the whole database.
    locks_rows = connection.features.has_select_for_update
    if locks_rows:
        # Two clicks at once queue here, and the second then finds that its step is gone.
        GameSession.objects.select_for_update(no_key=True).values_list("pk").get(code=code)
    state = load_state(code)
    assert state is not None
    if locks_rows:
        paying = [seat for seat in state.seats if seat.bankroll_id]
        bankrolls = lock_bankrolls(seat.bankroll_id for seat in paying if seat.bankroll_id)
        for seat in paying:
            seat.bankroll = bankrolls[seat.bankroll_id or 0]
    return state


def _tell_other_servers(table: GameSession) -> None:
    # It is delivered on commit. On SQLite each server notices a commit by itself.
    if table.is_live and connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANGES_CHANNEL, f"{table.code} {table.version}"])

"""Deadlines. The ticker acts on them, and so does a table's own page. Each call is one step."""

from datetime import datetime

from blackjack_app.core.errors import ignoring
from blackjack_app.core.heartbeat import outage_ended_at
from blackjack_app.core.keyed_locks import KeyedLocks
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Decision
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.formats import format_of, start_clock

from .decisions import DecisionSource
from .locking import LockedTable, changing_table
from .rounds import advance_round, deal, make_move

_EXPIRING = KeyedLocks()


def expire(*, code: str, resumed_at: datetime | None = None, now: datetime) -> None:
    """End the betting or the turn whose time is up, if it still is.

    Its time counts from the end of the last outage at the earliest, and from `resumed_at`.
    """
    starts = [time for time in (outage_ended_at(now=now), resumed_at) if time]
    with ignoring(TableError.STALE), changing_table(code, now=now) as state:
        if not state.is_overdue(now):
            raise RefusalError(TableError.STALE)  # Another server, or the player's own click, came first.
        if state.table.was_clock_set_back(now):
            start_clock(state, now=now)
        elif starts and now < max(starts) + format_of(state.table).time_allowed(state):
            start_clock(state, now=max(starts))
        elif state.round:
            _time_out(state, now)
        else:
            deal(state, now=now)


def try_to_expire(*, code: str, resumed_at: datetime | None = None, now: datetime) -> None:
    """One thread does the work and the others go on, so a table that is blocked holds up only that one."""
    with _EXPIRING.holding(code, waits=False) as is_first:
        if is_first:
            expire(code=code, resumed_at=resumed_at, now=now)


def restart_clock(*, code: str, now: datetime) -> None:
    """After an outage or a pause. `expire` would allow the time anyway, but the players should see it."""
    with changing_table(code, now=now) as state:
        if state.table.deadline:
            start_clock(state, now=now)


def _time_out(state: LockedTable, now: datetime) -> None:
    assert state.round is not None
    move = state.round.idle_move
    for index in state.round.waiting_seats:
        make_move(state, index, move, how=DecisionSource(Decision.Source.TIMEOUT), now=now)
    advance_round(state, now=now)

"""Deadlines. Nothing runs in the background: whoever next looks at an overdue table moves it on."""

from datetime import datetime, timedelta

from blackjack_app.domain.errors import RefusalError
from blackjack_app.keyed_locks import KeyedLocks
from blackjack_app.models import Decision, Player
from blackjack_app.selectors.players import present_seats

from ._decisions import How
from ._locking import LockedTable, changing_table
from ._rounds import carry_on, deal, make_move
from ._set_hands import ABANDONED_AFTER
from .reasons import Denied, ignoring

# Longer than a server restart, so that one does not cost the later seats their turns.
GRACE = timedelta(minutes=1)

_EXPIRING = KeyedLocks()


def expire(*, code: str, now: datetime) -> None:
    """End the betting or the turn whose time is up, if it still is."""
    while _expire_once(code, now):
        pass


def try_to_expire(*, code: str, now: datetime) -> None:
    """For those who only look. One does the work, so a table that is blocked holds up one thread."""
    with _EXPIRING.holding(code, waits=False) as is_first:
        if is_first:
            expire(code=code, now=now)


def _expire_once(code: str, now: datetime) -> bool:
    """One transaction. Says whether the table is overdue still."""
    with ignoring(Denied.STALE), changing_table(code, now=now) as state:
        deadline = state.table.deadline
        if state.table.was_clock_set_back(now):
            state.table.deadline = now + timedelta(seconds=state.table.turn_seconds or 0)
            return False
        if deadline is None or deadline > now:
            raise RefusalError(Denied.STALE)  # Another viewer, or the player's own click, came first.
        if state.table.kind.plays_set_hands:
            # What nobody watched is played as of when it was due, so that the table catches up.
            _end_wait(state, deadline if now - deadline >= ABANDONED_AFTER else now)
            return state.is_overdue(now)
        _end_wait(state, now)
        if _is_abandoned(state, now - deadline):
            while state.play:
                _time_out(state, now)
    return False


def expire_tables_of(*, player: Player, now: datetime, waits: bool = True) -> None:
    timed = present_seats(player).exclude(session__deadline=None).select_related("session")
    for table in [seat.session for seat in timed]:
        if table.is_overdue(now):
            (expire if waits else try_to_expire)(code=table.code, now=now)


def _end_wait(state: LockedTable, now: datetime) -> None:
    if state.play:
        _time_out(state, now)
    else:
        deal(state, now=now)


def _time_out(state: LockedTable, now: datetime) -> None:
    assert state.play is not None
    move = state.play.idle_move
    for index in state.play.waiting_seats:
        make_move(state, index, move, how=How(Decision.Source.TIMEOUT), now=now)
    carry_on(state, now=now)


def _is_abandoned(state: LockedTable, overdue: timedelta) -> bool:
    """Whether every person still to play would have run out of time too, had anyone been looking."""
    to_play = state.wagers[state.play.turn[0] if state.play else 0 :]
    seats_left = sum(not wager.is_bot for wager in to_play)
    return overdue >= GRACE + timedelta(seconds=seats_left * (state.table.turn_seconds or 0))

"""A table's clock: how long the present bets or turn may take."""

from datetime import datetime, timedelta

from blackjack_app.models.tables import RESULT_PAUSE

from ._locking import LockedTable


def start_clock(state: LockedTable, *, now: datetime) -> None:
    if state.table.kind.is_timed:
        state.table.deadline = now + time_allowed(state)


def time_allowed(state: LockedTable) -> timedelta:
    turn = timedelta(seconds=state.table.turn_seconds or 0)
    if state.play or not state.table.kind.plays_set_hands:
        return turn
    if state.awaited_seats:
        return RESULT_PAUSE + turn
    # With nobody to wait for, a hand still takes a moment to watch.
    return timedelta(0) if state.table.is_skipped else RESULT_PAUSE

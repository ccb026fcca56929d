"""The tables that this process saw last. Without them a solo move takes nearly twice as long.

Every change gives a table a new version, so one small query tells whether what is cached still holds.
"""

import threading
from dataclasses import dataclass, field
from functools import lru_cache, partial

from django.db.transaction import on_commit

from blackjack_app.core.fixed_sql import FixedQuery, arguments
from blackjack_app.domain import round as domain
from blackjack_app.models import GameSession, Round, RoundSecret, Seat, Wager

from .past import decisions_of, with_round
from .state import TableState

TABLES_CACHED = 128

# With the time, because a restored backup counts through the same versions again.
_STAMPS = GameSession.objects.filter(code=arguments()).values_list("version", "changed_at")
_STAMP, _LOCKED_STAMP = FixedQuery(_STAMPS), FixedQuery(_STAMPS.select_for_update(no_key=True))
_OPEN_ROUND = FixedQuery(
    RoundSecret.objects.select_related("session", "round").filter(session__code=arguments())
)
_PRESENT_SEATS = FixedQuery(Seat.objects.filter(session=arguments(), left_at=None).order_by("position", "pk"))
_WAGERS = FixedQuery(Wager.objects.filter(round=arguments()))


@dataclass(slots=True)
class _CacheEntry:
    state: TableState | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)
    """All seats ask for a new version at once, and one read serves them all."""


@lru_cache(maxsize=TABLES_CACHED)
def _entry_of(code: str) -> _CacheEntry:
    return _CacheEntry()


def load_state(code: str, *, locks: bool = False) -> TableState | None:
    stamp = next(iter((_LOCKED_STAMP if locks else _STAMP).values(code)), None)
    if stamp is None:
        return None
    entry = _entry_of(code)
    with entry.reading:
        known = entry.state
        if not known or (known.table.version, known.table.changed_at) != stamp:
            known = _with_past_of(known, read_state(code, is_locked=locks))
            _keep(entry, known)
        return known


def _with_past_of(old: TableState | None, new: TableState | None) -> TableState | None:
    """Another process's bet or move adds a round to the past at most, and all of it is slow to read."""
    if not (old and old.known_past and new) or _past_stamp(old) != _past_stamp(new):
        return new
    if old.round_row.commitment == new.round_row.commitment:
        new.known_past = old.known_past
    elif old.round_row.number + 1 == new.round_row.number:
        new.known_past = with_round(old.known_past, old.round_row, new.table)
    return new


def _past_stamp(state: TableState) -> object:
    return state.table.past_version, [seat.pk for seat in state.seats]


def cached_state(code: str) -> TableState | None:
    """It may be out of date, so use it only for what the table's lock then checks."""
    return _entry_of(code).state


def cache_state(state: TableState) -> None:
    """Keep the table that a transaction has just stored. Only `services.locking` may call this."""
    _keep(_entry_of(state.table.code), state)


def _keep(entry: _CacheEntry, state: TableState | None) -> None:
    """Inside a transaction this waits for the commit, since a version that is rolled back comes again."""
    on_commit(partial(setattr, entry, "state", state))


def read_state(code: str, *, is_locked: bool = False) -> TableState | None:
    """From the database alone. Without the lock a change can land between two queries, and it reads again."""
    # One query, so that the table, its round and the secret belong together.
    while found := _OPEN_ROUND.instances(code):
        hidden, table, round_row = found[0]
        seats = [seat for (seat,) in _PRESENT_SEATS.instances(table.pk)]
        state = TableState(
            table, seats, round_row, bytes.fromhex(hidden.secret), _wagers_of(round_row, seats)
        )
        if round_row.moves:
            state.decisions = decisions_of(round_row.pk)
        if is_locked or _STAMP.values(code) == [(table.version, table.changed_at)]:
            if round_row.status == Round.Status.PLAYING:
                state.round = domain.resume(state.deal(), round_row.move_list)
            return state
    return None


def _wagers_of(round_row: Round, seats: list[Seat]) -> list[Wager]:
    present = {seat.pk: seat for seat in seats}
    wagers = [wager for (wager,) in _WAGERS.instances(round_row.pk) if wager.status != Wager.Status.REFUNDED]
    for wager in wagers:
        # A reader without the lock can meet a seat that has just left; that one loads itself.
        wager.seat = present.get(wager.seat_id) or wager.seat
    return sorted(wagers, key=lambda wager: wager.dealing_key)

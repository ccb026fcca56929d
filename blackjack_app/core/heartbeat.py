"""Notices outages: stretches in which no server ran or none could write, so that nobody could play."""

from datetime import datetime, timedelta

from blackjack_app.models import Heartbeat
from blackjack_app.models.clocks import is_within, lies_ahead

from .transactions import write_transaction

BEAT_EVERY = timedelta(seconds=1)
OUTAGE_AFTER = timedelta(seconds=5)
"""Without a beat. Mistaking a slow server for an outage only gives the players more time."""

_serving_since: datetime | None = None


def note_server_start(*, now: datetime) -> None:
    """Unless another server is beating, an outage ends here."""
    global _serving_since
    _serving_since = now


def outage_ended_at(*, now: datetime) -> datetime | None:
    """When play last became possible again. That is now, if the beats have stopped."""
    row = _stored()
    if _has_stopped(row, now):
        row = _store(None, now)
    return _resumed_at(row, now)


def is_beating(*, now: datetime) -> bool:
    row = _stored()
    return row.beat_at is not None and not _has_stopped(row, now)


def beat(*, now: datetime) -> datetime | None:
    """For a ticker, while any clock runs. Returns what `outage_ended_at` does."""
    row = _stored()
    if row.beat_at is None or not is_within(BEAT_EVERY, since=row.beat_at, now=now):
        row = _store(now, now)
    return _resumed_at(row, now)


def rest(*, now: datetime) -> None:
    """For a ticker that stops, or has no clock to watch. So an idle site writes nothing."""
    if _stored().beat_at:
        _store(None, now)


def _stored() -> Heartbeat:
    return Heartbeat.objects.first() or Heartbeat()


def _store(beat_at: datetime | None, now: datetime) -> Heartbeat:
    with write_transaction():
        row, _is_new = Heartbeat.objects.select_for_update().get_or_create(pk=1)
        row.resumed_at, row.beat_at = _resumed_at(row, now), beat_at
        row.save()
    return row


def _has_stopped(row: Heartbeat, now: datetime) -> bool:
    return row.beat_at is not None and not is_within(OUTAGE_AFTER, since=row.beat_at, now=now)


def _resumed_at(row: Heartbeat, now: datetime) -> datetime | None:
    if _has_stopped(row, now):
        return now
    times = (row.resumed_at, None if row.beat_at else _serving_since)
    return max((time for time in times if time and not lies_ahead(time, now)), default=None)

"""All that is done because time has passed. Each server process calls `tick` again and again.

Every step checks under its lock that it is still due, so any number of tickers may run.
"""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Q, QuerySet

from blackjack_app.accounts.services import merging
from blackjack_app.core import heartbeat
from blackjack_app.models import GameSession, LateGrade, Player, StageTable, Tournament
from blackjack_app.models.clocks import is_within
from blackjack_app.models.tables import RESULT_PAUSE
from blackjack_app.tables.formats import format_of
from blackjack_app.tables.services import decisions, timeouts
from blackjack_app.tournaments.services import advancing, pausing

TABLES_IN_A_TICK = 8
TOURNAMENTS_IN_A_TICK = 2
SKIPPED_HANDS_IN_A_TICK = 1
"""Nobody's turn waits for these, and there can be hundreds."""
GRADES_IN_A_TICK = 4
RETRY_AFTER = timedelta(seconds=10)

logger = logging.getLogger(__name__)

_Step = tuple[str, Callable[[], object]]
"""What is due, such as a table by its code, and what to do about it."""
_failed_at: dict[str, datetime] = {}


def tick(now: datetime) -> bool:
    """Do a bounded batch of what is due. Says whether any clock is running."""
    has_clocks = _running_clocks().exists()
    resumed_at = heartbeat.beat(now=now) if has_clocks else None
    if not has_clocks:
        heartbeat.rest(now=now)
    _forget_old_failures(now)
    at_tables = _table_steps(resumed_at, now) if has_clocks else ()
    for code, step in (*at_tables, *_tournament_steps(now), *_unfinished_work(now)):
        try:
            step()
        except Exception:
            # It is left alone for a while, or it would head every batch.
            _failed_at[code] = now
            logger.exception("A step of the ticker failed")
    return has_clocks


def _forget_old_failures(now: datetime) -> None:
    for code, failed_at in list(_failed_at.items()):
        if not is_within(RETRY_AFTER, since=failed_at, now=now):
            del _failed_at[code]


def _running_clocks() -> QuerySet[GameSession]:
    paused = StageTable.objects.filter(stage__tournament__paused_at__isnull=False).values("table")
    return GameSession.objects.filter(deadline__isnull=False).exclude(pk__in=paused)


def _table_steps(resumed_at: datetime | None, now: datetime) -> Iterator[_Step]:
    was_interrupted = Q(changed_at__lt=resumed_at) if resumed_at else Q()
    due = _running_clocks().filter(Q(deadline__lte=now) | was_interrupted).exclude(code__in=_failed_at)
    batch = list(due.order_by("is_skipped", "deadline")[:TABLES_IN_A_TICK])
    played, skipped = ([table for table in batch if table.is_skipped is each] for each in (False, True))
    for table in played + skipped[:SKIPPED_HANDS_IN_A_TICK]:
        if resumed_at and table.changed_at < resumed_at:
            yield table.code, partial(timeouts.restart_clock, code=table.code, now=max(now, resumed_at))
        else:
            yield table.code, partial(format_of(table).at_timeout, table, now)


def _tournament_steps(now: datetime) -> Iterator[_Step]:
    ended = StageTable.objects.filter(is_pending=True, table__ended_at__lte=now - RESULT_PAUSE)
    codes = ended.exclude(stage__tournament__code__in=_failed_at).values_list(
        "stage__tournament__code", flat=True
    )
    for code in codes.distinct()[:TOURNAMENTS_IN_A_TICK]:
        yield code, partial(advancing.advance_stage, code=code, now=now)
    paused = Tournament.objects.filter(paused_at__lte=now - pausing.LONGEST_PAUSE)
    for tournament in paused.exclude(code__in=_failed_at).order_by("paused_at")[:TOURNAMENTS_IN_A_TICK]:
        yield tournament.code, partial(pausing.end_if_abandoned, tournament=tournament, now=now)


def _unfinished_work(now: datetime) -> Iterator[_Step]:
    """What a request began and left."""
    grades = LateGrade.objects.filter(due_at__lte=now).order_by("due_at").values_list("pk", flat=True)
    due = {f"grade {pk}": pk for pk in grades[: GRADES_IN_A_TICK + len(_failed_at)]}
    for key in [key for key in due if key not in _failed_at][:GRADES_IN_A_TICK]:
        yield key, partial(decisions.give_late_grade, due[key])
    guests = Player.objects.filter(merge_status=Player.MergeStatus.MOVING).select_related("merged_into")
    for guest in guests.order_by("pk")[: 1 + len(_failed_at)]:
        if guest.merged_into and (key := f"merge {guest.pk}") not in _failed_at:
            yield key, partial(merging.finish_merges, account=guest.merged_into, now=now)
            break

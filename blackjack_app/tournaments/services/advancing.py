"""Moves a tournament on, a step at a time: a table's deadline, a play-off, the final or the finish."""

from collections.abc import Callable, Hashable
from datetime import datetime
from functools import lru_cache, partial

from blackjack_app.core.errors import ignoring
from blackjack_app.core.heartbeat import is_beating
from blackjack_app.core.players import require_unsuspended
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import GameSession, Player, StageTable, Tournament
from blackjack_app.models.clocks import is_within, lies_ahead
from blackjack_app.models.tables import RESULT_PAUSE
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.formats import start_clock
from blackjack_app.tables.services.locking import changing_table
from blackjack_app.tables.services.timeouts import try_to_expire
from blackjack_app.tournaments.errors import TournamentError
from blackjack_app.tournaments.queries.progress import Group, Progress, progress_of

from .locking import changing_tournament, finish_tournament
from .pausing import end_if_abandoned, is_unattended, pause
from .tables import codes_in_play, open_stage, open_table, stop_tables

PROGRESSES_KEPT = 16


def advance_if_due(*, tournament: Tournament, own_table: str = "", now: datetime) -> bool:
    """One step, for a page of the tournament or of `own_table`. Says whether anything may have changed."""
    if tournament.status == Tournament.Status.CANCELLED or tournament.was_abandoned:
        stop_tables(tournament, now=now)  # In case ending it was cut short.
        return True
    if tournament.status != Tournament.Status.RUNNING:
        return False
    if tournament.paused_at:
        end_if_abandoned(tournament=tournament, now=now)
        return True
    tables = _tables_of(tournament)
    if overdue := _table_to_advance(tables, own_table, now):
        advance_table(tournament=tournament, code=overdue, now=now)
        return True
    return _may_take_step(tournament, tables, now) and _take_step(tournament.code, now)


def advance_table(*, tournament: Tournament, code: str, now: datetime) -> None:
    """For one of its tables that is overdue."""
    if tournament.is_over:
        stop_tables(tournament, now=now)
    elif is_unattended(tournament, now):
        pause(tournament.code, now)
    else:
        resumed_at = tournament.resumed_at
        is_past = resumed_at is not None and not lies_ahead(resumed_at, now)
        try_to_expire(code=code, resumed_at=resumed_at if is_past else None, now=now)


def advance_stage(*, code: str, now: datetime) -> None:
    """For the ticker, once a table has ended. That table stays pending until no step is left to take."""
    ended = StageTable.objects.filter(stage__tournament__code=code, table__ended_at__lte=now - RESULT_PAUSE)
    seen = list(ended.values_list("pk", flat=True))
    if not _take_step(code, now):
        with write_transaction():
            StageTable.objects.filter(pk__in=seen).update(is_pending=False)


def skip_bots(*, code: str, player: Player, now: datetime) -> None:
    """Have the tables at which only bots are left deal without a pause."""
    require_unsuspended(player)
    tournament = Tournament.objects.of_player(player).filter(code=code).first()
    if tournament is None:
        raise RefusalError(TournamentError.NOT_ENTERED)
    for table_code in codes_in_play(tournament):
        with ignoring(TableError.STALE), changing_table(table_code, now=now) as state:
            if state.table.ended_at or state.round or not all(seat.is_bot for seat in state.contenders):
                raise RefusalError(TableError.STALE)
            state.table.is_skipped = True
            start_clock(state, now=now)


def _table_to_advance(tables: list[GameSession], own_table: str, now: datetime) -> str | None:
    """Other tables, and the hands that are skipped, are left to the ticker if there is one."""
    overdue = [table for table in tables if table.is_overdue(now)]
    if any(table.code == own_table and not table.is_skipped for table in overdue):
        return own_table
    if not overdue or is_beating(now=now):
        return None
    return min(overdue, key=lambda table: table.deadline or now).code


def _tables_of(tournament: Tournament) -> list[GameSession]:
    placed = StageTable.objects.filter(stage__tournament=tournament).values("table")
    return list(
        GameSession.objects.filter(pk__in=placed).only(
            "code", "deadline", "turn_seconds", "is_skipped", "ended_at"
        )
    )


def _may_take_step(tournament: Tournament, tables: list[GameSession], now: datetime) -> bool:
    ended = frozenset((table.code, table.ended_at) for table in tables if table.ended_at)
    stamp = (tournament.version, tournament.changed_at, ended)
    return bool(ended and _due_step(_progress_at(tournament, stamp), now))


@lru_cache(maxsize=PROGRESSES_KEPT)
def _progress_at(tournament: Tournament, _stamp: Hashable) -> Progress:
    """Whether a step is due rests on the tables that have ended, and not on play at the others."""
    return progress_of(tournament)


def _take_step(code: str, now: datetime) -> bool:
    # All who saw the step due queue here, and only the first still finds it so.
    with ignoring(TableError.STALE), changing_tournament(code, now=now) as tournament:
        step = None if tournament.is_over else _due_step(progress_of(tournament), now)
        if step is None:
            raise RefusalError(TableError.STALE)
        step()
        return True
    return False


def _due_step(progress: Progress, now: datetime) -> Callable[[], None] | None:
    done = [group for group in progress.current_groups if _has_been_on_show(group, now)]
    if tied := next((group for group in done if group.cut.tied), None):
        return partial(_open_play_off, progress, tied, now)
    return partial(_close_stage, progress, now) if len(done) == len(progress.current_groups) else None


def _has_been_on_show(group: Group, now: datetime) -> bool:
    """Whether its last hand has."""
    ended_at = group.latest.table.ended_at
    return ended_at is not None and not is_within(RESULT_PAUSE, since=ended_at, now=now)


def _open_play_off(progress: Progress, group: Group, now: datetime) -> None:
    cut, last = group.cut, group.latest.row
    tied = [progress.entrants[pk] for pk in cut.tied]
    table = open_table(
        progress.tournament, tied, progress.missed_hands, hands=1, places=cut.open_places, now=now
    )
    StageTable.objects.create(stage=last.stage, table=table, number=last.number, play_off=last.play_off + 1)


def _close_stage(progress: Progress, now: datetime) -> None:
    stage = progress.current_groups[0].stage
    through = [pk for group in progress.current_groups for pk in group.cut.through]
    if through and not stage.is_final:
        finalists = [progress.entrants[pk] for pk in through]
        open_stage(progress.tournament, finalists, progress.missed_hands, number=stage.number + 1, now=now)
        return
    # There is no winner only if all who could have won were removed.
    finish_tournament(progress.tournament, through, now=now)

"""Nothing runs in the background: whoever looks at a tournament moves it on."""

from collections.abc import Callable, Hashable
from datetime import datetime
from functools import lru_cache, partial

from blackjack_app.clocks import is_within
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Entrant, GameSession, Player, StageTable, Tournament
from blackjack_app.models.tables import RESULT_PAUSE
from blackjack_app.selectors.tournaments import standings_of
from blackjack_app.selectors.tournaments.progress import Group, Progress, progress_of
from blackjack_app.services._locking import changing_table
from blackjack_app.services._rounds import deal
from blackjack_app.services._set_hands import ABANDONED_AFTER
from blackjack_app.services.players import require_unsuspended
from blackjack_app.services.reasons import Denied, ignoring
from blackjack_app.services.timeouts import try_to_expire

from ._locking import changing_tournament, end_tournament
from ._tables import open_stage, open_table, stop_tables

PROGRESSES_KEPT = 16


def move_on(*, code: str, now: datetime) -> None:
    """Do all that is due. While nothing is, that is two reads."""
    if tournament := Tournament.objects.filter(code=code).first():
        keep_pace(tournament=tournament, now=now)


def keep_pace(*, tournament: Tournament, now: datetime) -> bool:
    """As `move_on`, for a tournament that was just read. Says whether any of its tables may have changed."""
    if tournament.status == Tournament.Status.CANCELLED:
        stop_tables(tournament, now=now)  # In case calling it off was cut short.
        return True
    if tournament.status != Tournament.Status.RUNNING:
        return False
    tables = _tables_of(tournament)
    if not any(table.is_overdue(now) for table in tables) and not _may_take_step(tournament, tables, now):
        return False
    while _expire_tables(tournament, now) and _due_step(progress_of(tournament), now):
        if not _take_step(tournament.code, now):
            break
    return True


def move_on_tournaments_of(*, player: Player, now: datetime) -> None:
    for code in list(Tournament.objects.running().of_player(player).values_list("code", flat=True)):
        move_on(code=code, now=now)


def skip_bots(*, code: str, player: Player, now: datetime) -> None:
    """Play out at once the tables at which only bots are left."""
    require_unsuspended(player)
    tournament = Tournament.objects.of_player(player).filter(code=code).first()
    if tournament is None:
        raise RefusalError(Denied.NOT_ENTERED)
    in_play = StageTable.objects.filter(stage__tournament=tournament, table__ended_at=None)
    for table_code in list(in_play.values_list("table__code", flat=True)):
        while _deal_to_bots(table_code, now):
            pass


def _deal_to_bots(table_code: str, now: datetime) -> bool:
    with ignoring(Denied.STALE), changing_table(table_code, now=now) as state:
        if state.table.ended_at or state.play or not all(seat.is_bot for seat in state.contenders):
            raise RefusalError(Denied.STALE)
        deal(state, now=now)
        return True
    return False


def _tables_of(tournament: Tournament) -> list[GameSession]:
    placed = StageTable.objects.filter(stage__tournament=tournament).values("table")
    return list(
        GameSession.objects.filter(pk__in=placed).only("code", "deadline", "turn_seconds", "ended_at")
    )


def _may_take_step(tournament: Tournament, tables: list[GameSession], now: datetime) -> bool:
    ended = frozenset((table.code, table.ended_at) for table in tables if table.ended_at)
    stamp = (tournament.version, tournament.changed_at, ended)
    return bool(ended and _due_step(_progress_at(tournament, stamp), now))


@lru_cache(maxsize=PROGRESSES_KEPT)
def _progress_at(tournament: Tournament, _stamp: Hashable) -> Progress:
    """Whether a step is due rests on the tables that have ended, and not on play at the others."""
    return progress_of(tournament)


def _expire_tables(tournament: Tournament, now: datetime) -> bool:
    """Says whether any table may have ended, without which no other step is due."""
    tables = _tables_of(tournament)
    overdue = [table.code for table in tables if table.is_overdue(now)]
    for code in overdue:
        try_to_expire(code=code, now=now)
    return bool(overdue) or any(table.deadline is None for table in tables)


def _take_step(code: str, now: datetime) -> bool:
    # All who saw the step due queue here, and only the first still finds it so.
    with ignoring(Denied.STALE), changing_tournament(code, now=now) as tournament:
        step = None if tournament.is_over else _due_step(progress_of(tournament), now)
        if step is None:
            raise RefusalError(Denied.STALE)
        step()
        return not tournament.is_over
    return False


def _due_step(progress: Progress, now: datetime) -> Callable[[], None] | None:
    groups = progress.current_groups
    due = [(group, time) for group in groups if (time := _time_to_go_on(group, now))]
    for group, time in due:
        if group.cut.tied:
            return partial(_open_play_off, progress, group, time)
    if len(due) < len(groups):
        return None
    return partial(_close_stage, progress, max(time for _group, time in due))


def _time_to_go_on(group: Group, now: datetime) -> datetime | None:
    """`None` until its last hand has been on show. What was abandoned goes on from when it was due."""
    ended_at = group.latest.table.ended_at
    if ended_at is None or is_within(RESULT_PAUSE, since=ended_at, now=now):
        return None
    return ended_at + RESULT_PAUSE if now - ended_at >= ABANDONED_AFTER else now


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
    Entrant.objects.filter(pk__in=through).update(is_winner=True)
    places = [Entrant(pk=each.entrant_id, place=each.place) for each in standings_of(progress.tournament)]
    Entrant.objects.bulk_update(places, ["place"])
    end_tournament(progress.tournament, Tournament.Status.FINISHED, now=now)

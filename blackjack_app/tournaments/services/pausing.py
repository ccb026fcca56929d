"""A tournament does not play on in an empty room. It pauses until someone is back, for up to a day."""

from datetime import datetime, timedelta

from blackjack_app.core.errors import ignoring
from blackjack_app.core.heartbeat import outage_ended_at
from blackjack_app.core.outages import skipped_in_an_outage
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player, Tournament
from blackjack_app.models.clocks import is_within
from blackjack_app.models.tables import RESULT_PAUSE, TURN_SECONDS
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.services.locking import changing_table
from blackjack_app.tables.services.timeouts import restart_clock
from blackjack_app.tournaments.queries.finding import has_only_bots_left
from blackjack_app.tournaments.queries.standings import standings_of

from .locking import changing_tournament, finish_tournament
from .tables import codes_in_play, stop_tables

LONGEST_PAUSE = timedelta(days=1)
_NOTED_EVERY = timedelta(seconds=5)
_SURELY_EMPTY = timedelta(minutes=5)


def note_viewer(*, tournament: Tournament, player: Player | None, now: datetime) -> bool:
    """Call it for whoever looks at the tournament or one of its tables. Says whether that ended a pause."""
    is_fresh = not tournament.paused_at and is_within(_NOTED_EVERY, since=tournament.seen_at, now=now)
    if tournament.is_over or is_fresh or not _is_waited_for(player, tournament):
        return False
    turn = timedelta(seconds=tournament.turn_seconds)
    with skipped_in_an_outage():
        if tournament.started_at and not is_within(_SURELY_EMPTY + turn, since=tournament.seen_at, now=now):
            pause(tournament.code, now)  # Without a ticker, nobody was there to do it.
        with write_transaction():
            unpaused = Tournament.objects.filter(pk=tournament.pk, paused_at=None).update(seen_at=now)
        tournament.seen_at = now
        if not unpaused:
            _resume(tournament, now)
            return True
    return False


def is_unattended(tournament: Tournament, now: datetime) -> bool:
    """Nobody has looked for longer than a hand's bets take. A page without JavaScript is silent that long."""
    turn = timedelta(seconds=min(tournament.turn_seconds, TURN_SECONDS[-1]))
    return not is_within(turn + 2 * RESULT_PAUSE, since=tournament.seen_at, now=now)


def pause(code: str, now: datetime) -> None:
    """Its tables keep their deadlines, on which nothing acts meanwhile."""
    with ignoring(TableError.STALE):
        with changing_tournament(code, now=now) as tournament:
            if tournament.is_over or tournament.paused_at or not is_unattended(tournament, now):
                raise RefusalError(TableError.STALE)
            tournament.paused_at = now
        for table_code in codes_in_play(tournament):
            with changing_table(table_code, now=now):
                pass  # The new version tells its watchers.


def end_if_abandoned(*, tournament: Tournament, now: datetime) -> None:
    """After a day's pause in which a server was there to come back to."""
    if tournament.paused_at is None or now - tournament.paused_at < LONGEST_PAUSE:
        return
    if now - (outage_ended_at(now=now) or tournament.paused_at) >= LONGEST_PAUSE:
        end_by_standings(code=tournament.code, unseen_since=tournament.paused_at, now=now)


def end_by_standings(*, code: str, unseen_since: datetime, now: datetime) -> None:
    """Unless someone has come back. An open hand is void, and a tie at the top leaves it without a winner."""
    with ignoring(TableError.STALE):
        with changing_tournament(code, now=now) as tournament:
            if tournament.is_over or tournament.seen_at > unseen_since:
                raise RefusalError(TableError.STALE)
            leaders = [each for each in standings_of(tournament) if each.place == 1 and not each.is_removed]
            tournament.was_abandoned = True
            finish_tournament(tournament, [leaders[0].entrant_id] if len(leaders) == 1 else [], now=now)
        stop_tables(tournament, now=now)


def _is_waited_for(player: Player | None, tournament: Tournament) -> bool:
    if tournament.status == Tournament.Status.WAITING:
        return player is not None and player.pk == tournament.host_id
    is_entered = player is not None and tournament.entrants.filter(player=player, removed_at=None).exists()
    return is_entered or has_only_bots_left(tournament)


def _resume(paused: Tournament, now: datetime) -> None:
    with ignoring(TableError.STALE):
        with changing_tournament(paused.code, now=now) as tournament:
            if not tournament.paused_at:
                raise RefusalError(TableError.STALE)
            tournament.paused_at, tournament.seen_at, tournament.resumed_at = None, now, now
        for table_code in codes_in_play(tournament):
            restart_clock(code=table_code, now=now)
    paused.refresh_from_db()

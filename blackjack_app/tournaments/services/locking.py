"""The transaction around every change to a tournament, and the checks that several changes share."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from blackjack_app.core.errors import ServiceError
from blackjack_app.core.players import require_unsuspended
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Entrant, Player, Tournament
from blackjack_app.tables.errors import TableError
from blackjack_app.tournaments.errors import TournamentError
from blackjack_app.tournaments.queries.standings import standings_of


@contextmanager
def changing_tournament(code: str, *, now: datetime) -> Iterator[Tournament]:
    """Lock the tournament, and save it with a new version unless the block raises."""
    with write_transaction():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(code=code).first()
        if tournament is None:
            raise RefusalError(TournamentError.TOURNAMENT_UNKNOWN)
        yield tournament
        tournament.version += 1
        tournament.changed_at = now
        tournament.save()


def end_tournament(tournament: Tournament, status: Tournament.Status, *, now: datetime) -> None:
    tournament.status, tournament.short_code, tournament.ended_at = status, "", now
    tournament.paused_at = None


def finish_tournament(tournament: Tournament, winners: Collection[int], *, now: datetime) -> None:
    """`winners` has one entrant's id, or none."""
    Entrant.objects.filter(pk__in=winners).update(is_winner=True)
    places = [Entrant(pk=each.entrant_id, place=each.place) for each in standings_of(tournament)]
    Entrant.objects.bulk_update(places, ["place"])
    end_tournament(tournament, Tournament.Status.FINISHED, now=now)


def require_host(tournament: Tournament, player: Player) -> None:
    require_unsuspended(player)
    if tournament.host_id != player.pk:
        raise RefusalError(TableError.NOT_HOST)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.CANCELLED:
        raise RefusalError(TournamentError.TOURNAMENT_CALLED_OFF)
    if tournament.is_over:
        raise RefusalError(TournamentError.TOURNAMENT_OVER)


def require_waiting(tournament: Tournament, if_started: ServiceError) -> None:
    require_unfinished(tournament)
    if tournament.status != Tournament.Status.WAITING:
        raise RefusalError(if_started)

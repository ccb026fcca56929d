"""Seats someone who joins after the start."""

from datetime import datetime

from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Entrant, Tournament
from blackjack_app.tables.services.bots import free_positions
from blackjack_app.tables.services.locking import LockedTable, changing_table
from blackjack_app.tables.services.seats import free_seat, take_seats
from blackjack_app.tournaments.errors import TournamentError
from blackjack_app.tournaments.queries.latecomers import late_seat_at, late_seats

from .set_hands import open_betting
from .tables import seat_entrant


def require_late_seat(tournament: Tournament) -> str:
    """The code of the table to sit at."""
    if seats := late_seats(tournament):
        return seats[0].table_code
    raise RefusalError(TournamentError.JOINED_TOO_LATE)


def seat_latecomer(tournament: Tournament, entrant: Entrant, table_code: str, *, now: datetime) -> None:
    """Under the tournament's lock, so that nobody is ever entered without a seat."""
    with changing_table(table_code, now=now) as state:
        seat = late_seat_at(tournament, state)
        if seat is None:
            raise RefusalError(TournamentError.JOINED_TOO_LATE)
        position = _make_room(state, now) if seat.takes_a_bots_place else _free_position(state)
        take_seats(state, seat_entrant(state.table, entrant, position, seat.chips, now=now))
        state.table.is_skipped = False
        if not state.round:
            open_betting(state, now=now)  # They too get the whole time to bet.


def _free_position(state: LockedTable) -> int:
    # A bot that was removed may still be playing its hand out.
    return min(free_positions(state.seats) or free_positions([*state.people, *state.bots]))


def _make_room(state: LockedTable, now: datetime) -> int:
    """The bot that is furthest behind goes, so that coming late knocks out no rival that matters."""
    bot = min(state.bots, key=lambda seat: seat.profit)
    Entrant.objects.filter(seats__seat=bot).update(removed_at=now, gave_way=True)
    if state.has_bet(bot):
        bot.is_leaving = True
        bot.save(update_fields=["is_leaving"])
    else:
        free_seat(state, bot, now=now)
    return bot.position

"""One viewer's standing at a public table: a host, free seats, and news of missed turns."""

from dataclasses import dataclass

from blackjack_app.models import Decision, GameSession, Player
from blackjack_app.models.tables import MISSED_ROUNDS_ALLOWED
from blackjack_app.tables.queries.state import TableState


@dataclass(frozen=True, slots=True)
class LiveView:
    is_host: bool
    is_seated: bool
    is_leaving: bool
    has_bet: bool
    may_sit: bool
    is_suspended: bool
    has_company: bool
    timed_out_move: str
    """The move that was last made for the viewer, if their time ran out."""
    misses_left: int | None
    """After a missed round: how many more in a row would free the seat."""
    freed: str
    """Why a watcher lost their seat, unless they left it themselves."""
    is_absent: bool
    """A tournament's table has stopped waiting for the viewer."""


def live_view(state: TableState, player: Player | None) -> LiveView:
    table = state.table
    seat = next(iter(state.seats_of(player)), None)
    last = state.last_decision_of(player, *Decision.Source)
    departure = state.past.departures.get(player.pk) if player and seat is None else None
    is_suspended = player is not None and player.is_suspended
    missed = seat.missed_rounds if seat else 0
    return LiveView(
        is_host=table.kind.has_open_seats and seat is not None and seat.player_id == table.host_id,
        is_seated=seat is not None,
        is_leaving=seat is not None and seat.is_leaving,
        has_bet=seat is not None and state.has_bet(seat),
        may_sit=seat is None and state.may_seat_a_person and not is_suspended,
        is_suspended=is_suspended,
        has_company=len(state.people) > 1,
        timed_out_move=last.move if last and last.source == Decision.Source.TIMEOUT else "",
        misses_left=MISSED_ROUNDS_ALLOWED - missed if missed and seat and not state.is_out(seat) else None,
        freed=departure.seat.freed if departure else "",
        is_absent=table.kind.has_given_seats
        and not table.ended_at
        and seat is not None
        and seat.is_absent
        and not state.is_out(seat),
    )


def live_version(code: str) -> int | None:
    live = GameSession.objects.public().filter(code=code)
    return next(iter(live.values_list("version", flat=True)), None)

"""What only a live table has: a host, free seats, a clock and reactions."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from blackjack_app.domain.round import Phase
from blackjack_app.models import Decision, GameSession, Player, Seat
from blackjack_app.models.clocks import is_within
from blackjack_app.models.tables import MISSED_ROUNDS_ALLOWED
from blackjack_app.tables.formats import Panel
from blackjack_app.tables.queries.state import TableState

REACTION_LASTS = timedelta(seconds=5)
LONGEST_CLOCK = 180


@dataclass(frozen=True, slots=True)
class LiveView:
    is_host: bool
    is_seated: bool
    is_leaving: bool
    has_bet: bool
    may_sit: bool
    is_suspended: bool
    is_insuring: bool
    turn_name: str
    seconds_left: float | None
    has_company: bool
    timed_out_move: str
    """The move that was last made for the viewer, if their time ran out."""
    misses_left: int | None
    """After a missed round: how many more in a row would free the seat."""
    freed: str
    """Why a watcher lost their seat, unless they left it themselves."""
    is_absent: bool
    """A tournament's table has stopped waiting for the viewer."""
    turn_seconds: int

    @property
    def clock_seconds(self) -> float:
        """The length of the clock's bar. A tournament's bets get a few seconds more than a turn."""
        return max(self.turn_seconds, self.seconds_left or 0)

    @property
    def shows_clock(self) -> bool:
        """Nobody is hurried who plays a tournament alone."""
        return self.seconds_left is not None and self.seconds_left <= LONGEST_CLOCK


def live_view(state: TableState, player: Player | None, panel: Panel | None, *, now: datetime) -> LiveView:
    table, play = state.table, state.round
    seat = next(iter(state.seats_of(player)), None)
    last = state.last_decision_of(player, *Decision.Source)
    departure = state.past.departures.get(player.pk) if player and seat is None else None
    is_suspended = player is not None and player.is_suspended
    missed, deadline = (
        seat.missed_rounds if seat else 0,
        table.deadline or (panel.closes_at if panel else None),
    )
    return LiveView(
        is_host=table.kind.has_open_seats and seat is not None and seat.player_id == table.host_id,
        is_seated=seat is not None,
        is_leaving=seat is not None and seat.is_leaving,
        has_bet=seat is not None and state.has_bet(seat),
        may_sit=seat is None and state.may_seat_a_person and not is_suspended,
        is_suspended=is_suspended,
        is_insuring=play is not None and play.phase is Phase.INSURANCE,
        turn_name=state.wagers[play.turn[0]].seat.name if play else "",
        seconds_left=max((deadline - now).total_seconds(), 0) if deadline else None,
        has_company=len(state.people) > 1,
        timed_out_move=last.move if last and last.source == Decision.Source.TIMEOUT else "",
        misses_left=MISSED_ROUNDS_ALLOWED - missed if missed and seat and not state.is_out(seat) else None,
        freed=departure.seat.freed if departure else "",
        is_absent=table.kind.has_given_seats
        and not table.ended_at
        and seat is not None
        and seat.is_absent
        and not state.is_out(seat),
        turn_seconds=table.turn_seconds or 0,
    )


def fresh_reaction(seat: Seat, now: datetime) -> Seat.Reaction | None:
    is_fresh = seat.reacted_at and is_within(REACTION_LASTS, since=seat.reacted_at, now=now)
    return Seat.Reaction(seat.reaction) if is_fresh else None


def live_version(code: str) -> int | None:
    live = GameSession.objects.public().filter(code=code)
    return next(iter(live.values_list("version", flat=True)), None)

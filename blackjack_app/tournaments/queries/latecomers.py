"""Where someone who comes after the start could still sit."""

from dataclasses import dataclass

from blackjack_app.domain.rules import MAX_SEATS
from blackjack_app.domain.tournament import MAX_MISSED_HANDS, late_stack
from blackjack_app.models import EntrantSeat, StageTable, Tournament
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.state import TableState


@dataclass(frozen=True, slots=True)
class LateSeat:
    table_code: str
    chips: int
    takes_a_bots_place: bool
    people: int
    """At that table so far."""


def late_seats(tournament: Tournament) -> list[LateSeat]:
    """One for each table that has room, the first choice first."""
    if tournament.status != Tournament.Status.RUNNING or tournament.is_solo:
        return []
    first_tables = StageTable.objects.filter(stage__tournament=tournament, stage__number=1, play_off=0)
    early = first_tables.filter(table__ended_at=None, table__hands_played__lte=MAX_MISSED_HANDS)
    states = map(load_state, early.order_by("number").values_list("table__code", flat=True))
    found = (late_seat_at(tournament, state) for state in states if state)
    return sorted(filter(None, found), key=lambda seat: (seat.takes_a_bots_place, seat.people))


def late_seat_at(tournament: Tournament, state: TableState) -> LateSeat | None:
    """`state` is that of one of its first tables."""
    table = state.table
    if table.ended_at or len(state.people) >= MAX_SEATS:
        return None
    links = EntrantSeat.objects.filter(seat__in=state.seats)
    starting = dict(links.values_list("seat", "starting_chips"))
    stacks = (starting[seat.pk] + seat.profit for seat in state.seats)
    chips = late_stack(tournament.terms, missed_hands=table.hands_played + bool(state.round), stacks=stacks)
    is_full = len(state.people) + len(state.bots) >= MAX_SEATS
    return LateSeat(table.code, chips, is_full, len(state.people)) if chips else None

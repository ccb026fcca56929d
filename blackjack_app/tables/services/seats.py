"""Taking and freeing seats inside a locked table."""

from datetime import datetime

from blackjack_app.domain.names import PlayerName, name_key
from blackjack_app.models import GameSession, Player, Seat
from blackjack_app.models.faces import first_face
from blackjack_app.models.kinds import FundingSource
from blackjack_app.models.tables import MISSED_ROUNDS_ALLOWED

from .locking import LockedTable


def add_seat(
    table: GameSession,
    player: Player,
    name: PlayerName,
    *,
    position: int,
    own_hand: int = 0,
    last_bet: int = 0,
    now: datetime,
) -> Seat:
    seat = Seat.objects.create(
        session_id=table.pk,
        position=position,
        name=name,
        name_key=name_key(name),
        face=_face_at(table, player, position),
        player_id=player.pk,
        bankroll_id=player.bankroll.pk if table.kind.funding_source is FundingSource.BANKROLL else None,
        own_hand=own_hand,
        last_bet=last_bet,
        sat_at=now,
    )
    assert seat.funding_source is table.kind.funding_source, (
        "A seat without its table's funding source could stake any amount."
    )
    return seat


def _face_at(table: GameSession, player: Player, position: int) -> str:
    """Friends who share the player's device each get a face of their own."""
    return first_face(player.pk + position) if table.kind.shares_a_device and position else player.shown_face


def take_seats(state: LockedTable, *seats: Seat) -> None:
    state.seats.extend(seats)
    state.seats.sort(key=lambda seat: (seat.position, seat.pk))


def free_seat(state: LockedTable, seat: Seat, *, why: str = "", now: datetime) -> None:
    seat.left_at, seat.freed = now, why
    seat.save(update_fields=["left_at", "freed"])
    state.seats.remove(seat)
    state.known_past = None
    state.table.past_version += 1
    if state.table.kind.has_given_seats:
        return  # It needs no host, and its bots play to the end.
    if state.people:
        keep_a_seated_host(state)
        return
    state.table.short_code = ""
    if state.seats:
        # Bots never stay on alone. Each takes the next with it.
        free_seat(state, state.seats[0], now=now)


def keep_a_seated_host(state: LockedTable) -> None:
    """The role passes to the person who has sat longest."""
    by_arrival = sorted(state.seats, key=lambda seat: (seat.sat_at, seat.pk))
    seated = [seat.player_id for seat in by_arrival if seat.player_id is not None]
    if seated and state.table.host_id not in seated:
        state.table.host_id = seated[0]


def free_leaving_seats(state: LockedTable, *, now: datetime) -> None:
    # Looked for afresh each time, since the last person takes the bots along.
    while leaving := [seat for seat in state.seats if seat.is_leaving]:
        free_seat(state, leaving[0], now=now)


def count_missed_rounds(state: LockedTable, *, now: datetime) -> None:
    """At the deal: note who sits this round out, and free the seats that have missed too many."""
    for seat in list(state.seats):
        missed = 0 if state.has_bet(seat) else seat.missed_rounds + 1
        if missed != seat.missed_rounds:
            seat.missed_rounds = missed
            state.writes.change(seat, "missed_rounds")
        if missed >= MISSED_ROUNDS_ALLOWED:
            free_seat(state, seat, why=Seat.Freed.IDLE, now=now)

"""What people do at a live table besides playing."""

from datetime import datetime, timedelta

from blackjack_app.core.errors import ignoring
from blackjack_app.core.players import require_unsuspended
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.names import PlayerName, name_key
from blackjack_app.models import Player, Seat
from blackjack_app.models.clocks import is_within
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.short_codes import unused_short_code
from blackjack_app.tables.queries.state import TableState

from .bots import give_up_name, make_room_for_a_person
from .locking import changing_table
from .seats import add_seat, keep_a_seated_host, take_seats
from .tables import require_may_sit, vacate

# Each reaction makes every viewer fetch the table.
REACTION_PAUSE = timedelta(seconds=2)


def sit_down(*, code: str, player: Player, name: str, now: datetime) -> None:
    with changing_table(code, now=now) as state:
        if state.table.kind.has_given_seats:
            raise RefusalError(TableError.SEATS_ARE_GIVEN)
        if not state.table.kind.has_open_seats or state.seats_of(player):
            raise RefusalError(TableError.STALE)
        if not state.may_seat_a_person:
            raise RefusalError(TableError.TABLE_FULL)
        seat_name = _unused_name(state.people, name)
        require_may_sit(player)
        position = make_room_for_a_person(state, now=now)
        give_up_name(seat_name, state.seats, state.wagers)
        take_seats(state, add_seat(state.table, player, seat_name, position=position, now=now))
        keep_a_seated_host(state)
        state.table.short_code = state.table.short_code or unused_short_code()


def rename_seat(*, code: str, player: Player, name: str, now: datetime) -> None:
    with changing_table(code, now=now) as state:
        seat = _own_open_seat(state, player)
        seat.set_name(_unused_name([other for other in state.people if other != seat], name))
        give_up_name(seat.name, state.seats, state.wagers)
        seat.save(update_fields=["name", "name_key"])
        for wager in (wager for wager in state.wagers if wager.seat_id == seat.pk):
            wager.name = seat.name
            wager.save(update_fields=["name"])


def free_seat_of_another(*, code: str, host: Player, seat_id: int, now: datetime) -> None:
    with ignoring(TableError.STALE), changing_table(code, now=now) as state:
        _require_host(state, host)
        if state.round:
            raise RefusalError(TableError.ONLY_BETWEEN_ROUNDS)
        if not (seats := [seat for seat in state.seats if seat.pk == seat_id]):
            raise RefusalError(TableError.STALE)  # It is free already.
        vacate(state, seats, why=Seat.Freed.BY_HOST, now=now)


def set_listed(*, code: str, host: Player, is_listed: bool, now: datetime) -> None:
    with changing_table(code, now=now) as state:
        _require_host(state, host)
        state.table.is_listed = is_listed


def react(*, code: str, player: Player, reaction: str, now: datetime) -> None:
    require_unsuspended(player)
    if reaction not in Seat.Reaction.values:
        raise RefusalError(TableError.NO_SUCH_CHOICE)
    with changing_table(code, now=now) as state:
        seat = _own_seat(state, player)
        if seat.reacted_at and is_within(REACTION_PAUSE, since=seat.reacted_at, now=now):
            raise RefusalError(TableError.REACTION_TOO_SOON)
        seat.reaction, seat.reacted_at = reaction, now
        seat.save(update_fields=["reaction", "reacted_at"])


def _unused_name(seats: list[Seat], text: str) -> PlayerName:
    name = PlayerName(text)
    if any(seat.name_key == name_key(name) for seat in seats):
        raise RefusalError(RuleViolation.NAME_REPEATED, name=str(name))
    return name


def _own_seat(state: TableState, player: Player) -> Seat:
    seats = state.seats_of(player)
    if not (state.table.kind.is_public and seats):
        raise RefusalError(TableError.NOT_SEATED)
    return seats[0]


def _own_open_seat(state: TableState, player: Player) -> Seat:
    seat = _own_seat(state, player)
    if not state.table.kind.has_open_seats:
        raise RefusalError(TableError.SEATS_ARE_GIVEN)
    return seat


def _require_host(state: TableState, player: Player) -> None:
    require_unsuspended(player)
    if _own_open_seat(state, player).player_id != state.table.host_id:
        raise RefusalError(TableError.NOT_HOST)

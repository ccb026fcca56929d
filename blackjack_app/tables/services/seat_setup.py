"""How many hands and bots a table has. Each change sets a number, so a repeat changes nothing."""

from datetime import datetime

from blackjack_app.core.errors import ignoring
from blackjack_app.core.players import require_unsuspended
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.names import PlayerName
from blackjack_app.domain.rules import MAX_SEATS, Rules
from blackjack_app.models import GameSession, Player, Seat
from blackjack_app.models.kinds import TableKind
from blackjack_app.models.tables import MAX_BOTS, MAX_OWN_HANDS
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.state import TableState

from .bots import add_bot, add_bots, free_positions, outermost_bots, prepare_bots
from .locking import LockedTable, changing_table
from .seats import add_seat, free_seat, take_seats

MIDDLE_POSITION = MAX_SEATS // 2


def check_own_hands(kind: TableKind, rules: Rules, count: int) -> None:
    if not 1 <= count <= MAX_OWN_HANDS:
        raise RefusalError(TableError.OWN_HAND_COUNT, count=count, limit=MAX_OWN_HANDS)
    if count > 1 and not kind.is_for_one:
        raise RefusalError(TableError.HANDS_ARE_SOLO_ONLY)
    if count > rules.max_seats:
        raise RefusalError(TableError.GAME_HAS_ONE_SEAT)


def check_bots(kind: TableKind, rules: Rules, count: int, *, other_seats: int) -> None:
    if not 0 <= count <= MAX_BOTS:
        raise RefusalError(TableError.BOT_COUNT, count=count, limit=MAX_BOTS)
    if count and not kind.takes_bots:
        raise RefusalError(TableError.BOTS_NOT_TAKEN)
    if count and rules.max_seats == 1:
        raise RefusalError(TableError.GAME_HAS_ONE_SEAT)
    if count + other_seats > rules.max_seats:
        raise RefusalError(TableError.TOO_FEW_SEATS, count=count + other_seats, limit=rules.max_seats)


def position_of_hand(first: Seat, own_hand: int) -> int:
    """The second hand lies after the first and the third before it, where the table has a place there."""
    by_distance = sorted(range(MAX_SEATS), key=lambda position: (abs(position - first.position), -position))
    return by_distance[own_hand]


def add_hand(table: GameSession, player: Player, first: Seat, own_hand: int, *, now: datetime) -> Seat:
    name, position = PlayerName(first.name), position_of_hand(first, own_hand)
    return add_seat(
        table, player, name, position=position, own_hand=own_hand, last_bet=first.last_bet, now=now
    )


def set_own_hands(*, code: str, player: Player, count: int, now: datetime) -> None:
    with ignoring(TableError.STALE), changing_table(code, now=now) as state:
        hands = sorted(_own_seats(state, player), key=lambda seat: seat.own_hand)
        if not state.table.kind.is_for_one:
            raise RefusalError(TableError.HANDS_ARE_SOLO_ONLY)
        check_own_hands(state.table.kind, state.table.rules, count)
        _require_change_between_rounds(state, len(hands), count)
        for seat in hands[count:]:
            free_seat(state, seat, now=now)
        _add_hands(state, player, hands[0], range(len(hands), count), now)


def set_bots(*, code: str, player: Player, count: int, client_ip: str = "", now: datetime) -> None:
    """`client_ip` is the visitor's IP address, which is charged if the rules have yet to be solved."""
    seen = load_state(code)
    assert seen is not None
    with ignoring(TableError.STALE):
        # First without the lock, so that a request that will be refused solves nothing.
        _require_may_set_bots(seen, player, count)
        prepare_bots(seen.table.rules, count, player=player, client_ip=client_ip, now=now)
        with changing_table(code, now=now) as state:
            _require_may_set_bots(state, player, count)
            _seat_bots(state, count, now)


def _add_hands(state: LockedTable, player: Player, first: Seat, own_hands: range, now: datetime) -> None:
    """A bot that is in the way moves to a free position, or leaves if there is none."""
    wanted = {position_of_hand(first, own_hand) for own_hand in own_hands}
    in_the_way = [bot for bot in state.bots if bot.position in wanted]
    for bot in in_the_way:
        free_seat(state, bot, now=now)
    take_seats(state, *(add_hand(state.table, player, first, own_hand, now=now) for own_hand in own_hands))
    # In a new seat: stored rounds are in the order of their seats' positions, which must never change.
    for bot, position in zip(in_the_way, free_positions(state.seats), strict=False):
        take_seats(state, add_bot(state.table, bot.name, position=position, now=now))


def _seat_bots(state: LockedTable, count: int, now: datetime) -> None:
    while len(state.bots) > count:
        free_seat(state, outermost_bots(state)[0], now=now)
    take_seats(state, *add_bots(state.table, state.seats, count - len(state.bots), now=now))


def _require_may_set_bots(state: TableState, player: Player, count: int) -> None:
    _own_seats(state, player)
    if state.table.kind.has_given_seats:
        raise RefusalError(TableError.SEATS_ARE_GIVEN)
    if player.pk != state.table.host_id:
        raise RefusalError(TableError.NOT_HOST)
    check_bots(state.table.kind, state.table.rules, count, other_seats=len(state.people))
    _require_change_between_rounds(state, len(state.bots), count)


def _require_change_between_rounds(state: TableState, present: int, wanted: int) -> None:
    if present == wanted:
        raise RefusalError(TableError.STALE)  # Nothing to do, and so no new version for all to fetch.
    if state.round:
        raise RefusalError(TableError.SETUP_IN_MID_ROUND)


def _own_seats(state: TableState, player: Player) -> list[Seat]:
    require_unsuspended(player)
    if seats := state.seats_of(player):
        return seats
    raise RefusalError(TableError.NOT_SEATED)

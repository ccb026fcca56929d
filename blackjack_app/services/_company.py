"""How many hands and bots a table can have, and where a player's hands lie."""

from datetime import datetime

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.names import PlayerName
from blackjack_app.domain.rules import MAX_SEATS, Rules
from blackjack_app.models import GameSession, Player, Seat
from blackjack_app.models.kinds import TableKind
from blackjack_app.models.tables import MAX_BOTS, MAX_OWN_HANDS

from ._bot_charts import store_bot_chart
from ._seats import add_seat
from .reasons import Denied

MIDDLE_POSITION = MAX_SEATS // 2


def check_own_hands(kind: TableKind, rules: Rules, count: int) -> None:
    if not 1 <= count <= MAX_OWN_HANDS:
        raise RefusalError(Denied.OWN_HAND_COUNT, count=count, limit=MAX_OWN_HANDS)
    if count > 1 and not kind.is_for_one:
        raise RefusalError(Denied.HANDS_ARE_SOLO_ONLY)
    if count > rules.max_seats:
        raise RefusalError(Denied.GAME_HAS_ONE_SEAT)


def check_bots(kind: TableKind, rules: Rules, count: int, *, other_seats: int) -> None:
    if not 0 <= count <= MAX_BOTS:
        raise RefusalError(Denied.BOT_COUNT, count=count, limit=MAX_BOTS)
    if count and not kind.takes_bots:
        raise RefusalError(Denied.BOTS_NOT_TAKEN)
    if count and rules.max_seats == 1:
        raise RefusalError(Denied.GAME_HAS_ONE_SEAT)
    if count + other_seats > rules.max_seats:
        raise RefusalError(Denied.TOO_FEW_SEATS, count=count + other_seats, limit=rules.max_seats)


def prepare_bots(rules: Rules, count: int, *, player: Player, address: str, now: datetime) -> None:
    """Call before any lock. Solving new rules is charged to the IP address, or without one to the player."""
    if count:
        store_bot_chart(rules=rules, address=address or f"player {player.pk}", now=now)


def position_of_hand(first: Seat, own_hand: int) -> int:
    """The second hand lies after the first and the third before it, where the table has a place there."""
    by_distance = sorted(range(MAX_SEATS), key=lambda position: (abs(position - first.position), -position))
    return by_distance[own_hand]


def add_hand(table: GameSession, player: Player, first: Seat, own_hand: int, *, now: datetime) -> Seat:
    name, position = PlayerName(first.name), position_of_hand(first, own_hand)
    return add_seat(
        table, player, name, position=position, own_hand=own_hand, last_bet=first.last_bet, now=now
    )

"""The bets that a viewer may place now, and what their fields start with."""

from dataclasses import dataclass, field

from django.http import QueryDict
from django.utils.translation import gettext as _

from blackjack_app.core.errors import explain
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.money import MIN_BET, parse_amount, parse_bet
from blackjack_app.domain.rules import MAX_SEATS
from blackjack_app.models import Seat
from blackjack_app.tables.queries.state import TableState

FIRST_BET = 10_000


@dataclass(frozen=True, slots=True)
class BetSlot:
    seat_id: int
    label: str
    suggestion: int


def bet_slots(state: TableState, own_seats: list[Seat], funds: int | None) -> tuple[BetSlot, ...]:
    if (
        state.round
        or state.table.ended_at
        or any(state.has_bet(seat) or state.is_out(seat) for seat in own_seats)
    ):
        return ()
    if state.table.kind.in_chips:
        return tuple(
            BetSlot(seat.pk, "", _suggested_chips(seat, state.table.bet_limits)) for seat in own_seats
        )
    bets = _suggested([seat.last_bet or FIRST_BET for seat in own_seats], funds)
    return tuple(
        BetSlot(seat.pk, seat_label(state, own_seats, seat.pk), bet)
        for seat, bet in zip(own_seats, bets, strict=True)
    )


def seat_label(state: TableState, own_seats: list[Seat], seat_id: int) -> str:
    """What tells one of the viewer's seats from their others. With one seat, nothing is needed."""
    numbers = {seat.pk: number for number, seat in enumerate(own_seats, 1)}
    if len(own_seats) < 2 or seat_id not in numbers:
        return ""
    if state.table.kind.shares_a_device:
        return own_seats[numbers[seat_id] - 1].name
    return _("Hand %(number)s") % {"number": numbers[seat_id]}


def _suggested(last_bets: list[int], funds: int | None) -> list[int]:
    if funds is None or sum(last_bets) < funds:
        return last_bets
    # One tap repeats the suggestion, and nobody should go all in by accident.
    return [max(min(FIRST_BET, funds // len(last_bets)), MIN_BET) for _bet in last_bets]


def _suggested_chips(seat: Seat, limits: tuple[int, int]) -> int:
    (least, most), stack = limits, seat.chips or 0
    wanted = seat.last_bet if 0 < (seat.last_bet or 0) < stack else stack // 10 // MIN_BET * MIN_BET
    return min(max(wanted or 0, least), most)


@dataclass(slots=True)
class TypedBets:
    """The bet fields as typed, in seat order. They share one name, which a Django form cannot express."""

    texts: list[str]
    seed: str
    amounts: list[int] = field(default_factory=list)
    errors: dict[int, str] = field(default_factory=dict)

    @classmethod
    def read(cls, data: QueryDict, *, in_chips: bool) -> "TypedBets":
        typed = cls(data.getlist("bet")[: MAX_SEATS + 1] or [""], str(data.get("seed", "")))
        for index, text in enumerate(typed.texts):
            try:
                # A tournament has limits of its own, which the service names.
                typed.amounts.append(parse_amount(text) if in_chips else parse_bet(text))
            except RefusalError as refusal:
                typed.errors[index] = explain(refusal)
        return typed

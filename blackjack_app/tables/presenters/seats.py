"""The seats on the felt, as one viewer sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from blackjack_app.domain.money import Unit
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Seat
from blackjack_app.tables.formats import Panel
from blackjack_app.tables.queries.felt_values import FeltView, WagerView
from blackjack_app.tables.queries.state import TableState

from .bets import BetSlot
from .live import fresh_reaction

MOST_HANDS_ABREAST = 4
"""What a phone can draw in full, side by side."""


@dataclass(frozen=True, slots=True)
class Place:
    """A seat on the felt, with its part in the round that lies there."""

    seat_id: int
    name: str
    rules: Rules
    wager: WagerView | None
    dealer_total: int | None
    """Once the dealer has played."""
    is_bot: bool
    is_mine: bool
    """It is the viewer's, and not one that they play for a friend on their device."""
    is_named: bool
    """Someone else sits here too, so the name is needed."""
    is_featured: bool
    """A phone draws it in full, and the others as a line each."""
    has_left: bool
    has_played: bool
    sits_out: bool
    has_bet: bool
    """On the coming round."""
    next_bet: int
    """Placed, or else suggested to the viewer."""
    bet_field: int | None
    """The number of the viewer's field that bets for it."""
    reaction: Seat.Reaction | None
    stack: int | None
    """In a tournament's standings: its chips, as the last hand left them."""
    unit: Unit
    plays_first: bool

    @property
    def hand_count(self) -> int:
        return _hand_count(self.wager)

    @property
    def stakes(self) -> list[int]:
        """One for each stack: a double or a split puts another bet beside the first."""
        wager = self.wager
        if wager is None or not wager.bet:
            return []
        bets = [wager.bet] * sum(held.stake // wager.bet for held in wager.hands)
        return [*bets, wager.insurance] if wager.insurance else bets

    @property
    def staked(self) -> int:
        return self.unit(sum(self.stakes))


@dataclass(frozen=True, slots=True)
class Seating:
    """The places, and the counts that the style sheets lay them out by."""

    places: tuple[Place, ...]

    @property
    def lines(self) -> int:
        return sum(not place.is_featured for place in self.places)

    @property
    def featured_hands(self) -> int:
        return sum(place.hand_count for place in self.places if place.is_featured)

    @property
    def columns(self) -> int:
        """On a wide screen. Among other seats, split hands lie two abreast."""
        if len(self.places) == 1:
            return self.places[0].hand_count
        return sum(min(place.hand_count, 2) for place in self.places)


def seating_at(
    state: TableState,
    felt: FeltView | None,
    own_seats: list[Seat],
    slots: Sequence[BetSlot],
    *,
    panel: Panel | None,
    now: datetime,
) -> Seating:
    on_felt = {wager.seat_id: wager for wager in felt.wagers} if felt else {}
    placed = {} if state.round else {wager.seat_id: wager.bet for wager in state.wagers}
    own_ids = {seat.pk for seat in own_seats}
    open_bets = {pk: bet for pk, bet in placed.items() if panel is None or pk in own_ids}
    next_bets = {slot.seat_id: slot.suggestion for slot in slots} | open_bets
    fields = {slot.seat_id: number for number, slot in enumerate(slots, 1)}
    seats, kind = _seats_on_felt(state, on_felt), state.table.kind
    featured, played = _featured(seats, on_felt, own_seats), _played(state, on_felt)
    is_named = kind.is_public or kind.shares_a_device or len(seats) > len(own_seats)
    places = (
        Place(
            seat_id=seat.pk,
            name=seat.name,
            rules=state.table.rules,
            wager=on_felt.get(seat.pk),
            dealer_total=felt.dealer.total if felt and felt.is_finished else None,
            is_bot=seat.is_bot,
            is_mine=seat in own_seats and not kind.shares_a_device,
            is_named=is_named or seat not in featured,
            is_featured=seat in featured,
            has_left=seat.left_at is not None,
            has_played=seat.pk in played,
            sits_out=state.round is not None and seat.pk not in on_felt,
            has_bet=seat.pk in placed,
            next_bet=kind.unit(next_bets.get(seat.pk, 0) if state.table.rules.takes_bets else 0),
            bet_field=fields.get(seat.pk),
            reaction=fresh_reaction(seat, now),
            stack=panel.stacks.get(seat.pk) if panel else None,
            unit=kind.unit,
            plays_first=panel is not None and seat.pk == panel.first_seat_id,
        )
        for seat in seats
    )
    return Seating(tuple(places))


def _hand_count(wager: WagerView | None) -> int:
    return len(wager.hands) if wager else 1


def _seats_on_felt(state: TableState, on_felt: dict[int, WagerView]) -> list[Seat]:
    """The present seats, and the cards of those who have just left, until somebody takes their place."""
    if state.round:
        return [seat for seat in state.seats if not state.waits_for_a_bot(seat)]
    left = (each.seat for each in state.past.departures.values() if each.seat.pk in on_felt)
    seated = {seat.player_id for seat in state.seats}
    by_position = {seat.position: seat for seat in left if seat.player_id not in seated}
    by_position |= {seat.position: seat for seat in state.seats}
    return [by_position[position] for position in sorted(by_position)]


def _featured(seats: list[Seat], on_felt: dict[int, WagerView], own_seats: list[Seat]) -> list[Seat]:
    """All that the viewer plays, or a watcher sees, if that fits; or else the seat whose turn it is."""
    wanted = [seat for seat in seats if seat in own_seats] or seats
    if sum(_hand_count(on_felt.get(seat.pk)) for seat in wanted) <= MOST_HANDS_ABREAST:
        return wanted
    return [seat for seat in wanted if seat.pk in on_felt and on_felt[seat.pk].is_waited_for][:1]


def _played(state: TableState, on_felt: dict[int, WagerView]) -> set[int]:
    """The seats whose turn has passed."""
    in_order = list(on_felt)
    return set(in_order[: state.round.turn[0]] if state.round else in_order)

"""The table page, as one viewer may see it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Sum

from blackjack_app.domain.money import MIN_BET
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Phase
from blackjack_app.domain.rules import Rules
from blackjack_app.models import GameSession, Player, Seat

from .coach import CoachView, coach_view
from .felt import FeltView, WagerView, open_felt
from .history import recent_rounds
from .live import LiveView, fresh_reaction, live_view
from .players import may_refill
from .state import TableState

FIRST_BET = 10_000
RECENT_ROUNDS = 5
MOST_SEATS_AROUND_A_RESULT = 4
"""With more, a phone has no room for a full-size hand beside the bet form."""


@dataclass(frozen=True, slots=True)
class Place:
    """A seat on the felt, with its part in the round that lies there."""

    seat: Seat
    wager: WagerView | None
    is_mine: bool
    is_featured: bool
    """The one place that a phone draws in full."""
    next_bet: int | None
    """Its bet on the coming round, once placed."""
    reaction: str


@dataclass(frozen=True, slots=True)
class Turn:
    """A move that the viewer owes."""

    step: int
    name: str
    offered: tuple[Move, ...]
    unaffordable: tuple[Move, ...]
    insurance_price: int | None


@dataclass(frozen=True, slots=True)
class BetSlot:
    name: str
    suggestion: int


@dataclass(frozen=True, slots=True)
class ShoeView:
    number: int
    left: int
    capacity: int
    shuffle_at: int

    @property
    def is_fresh(self) -> bool:
        """Whether a shoe that lasts many rounds has just been replaced."""
        return self.number > 1 and self.shuffle_at < self.left == self.capacity


@dataclass(frozen=True, slots=True)
class Sidelines:
    """What changes only between rounds."""

    recent: tuple[FeltView, ...]
    own_rounds: tuple[tuple[FeltView, WagerView | None], ...]
    """The recent rounds, each with the wager of the viewer's one seat."""
    scores: tuple[tuple[Seat, int | None], ...]
    """Each seat with its profit in the last round."""
    dealer_profit: int


@dataclass(frozen=True, slots=True)
class TableView:
    session: GameSession
    rules: Rules
    number: int
    commitment: str
    is_betting: bool
    felt: FeltView | None
    """The round in play, or else the last one."""
    places: tuple[Place, ...]
    own_seats: tuple[Seat, ...]
    turn: Turn | None
    bet_slots: tuple[BetSlot, ...]
    """The bets that the viewer may place now."""
    balance: int | None
    may_refill: bool
    shoe: ShoeView
    sidelines: Sidelines | None
    coach: CoachView
    live: LiveView | None

    @property
    def may_deal(self) -> bool:
        is_broke = self.rules.takes_bets and self.funds is not None and self.funds < MIN_BET
        return bool(self.bet_slots) and not is_broke

    @property
    def funds(self) -> int | None:
        """What the viewer can stake here; `None` where only a score is kept."""
        return self.balance if any(seat.bankroll_id for seat in self.own_seats) else None


def may_see(table: GameSession, player: Player | None) -> bool:
    return table.is_live or (player is not None and table.host_id == player.pk)


def table_view(state: TableState, player: Player | None, *, now: datetime, is_whole_page: bool) -> TableView:
    table, own_seats = state.table, state.seats_of(player)
    sidelines = _sidelines(state, own_seats) if is_whole_page or state.play is None else None
    felt = _felt(state, sidelines)
    # A seat's bankroll was read after the move; the player's own may be from before it.
    bankroll = next(
        (seat.bankroll for seat in own_seats if seat.bankroll), player.bankroll if player else None
    )
    return TableView(
        session=table,
        rules=table.rules,
        number=state.record.number,
        commitment=state.record.commitment,
        is_betting=state.play is None,
        felt=felt,
        places=_places(state, felt, own_seats, now),
        own_seats=tuple(own_seats),
        turn=_turn(state, player),
        bet_slots=_bet_slots(state, own_seats),
        balance=bankroll.balance if bankroll else None,
        may_refill=bankroll is not None and may_refill(bankroll),
        shoe=_shoe(state),
        sidelines=sidelines,
        coach=coach_view(state, player, felt),
        live=live_view(state, player, now=now) if table.is_live else None,
    )


def _sidelines(state: TableState, own_seats: list[Seat]) -> Sidelines:
    recent = recent_rounds(state.table, before=state.record.number, count=RECENT_ROUNDS)
    # With the seats that have left.
    players_profit = Seat.objects.filter(session=state.table).aggregate(total=Sum("profit"))["total"]
    own_id = own_seats[0].pk if len(own_seats) == 1 else 0
    last_profits = {wager.seat_id: wager.profit for past in recent[:1] for wager in past.wagers}
    return Sidelines(
        recent=tuple(recent),
        own_rounds=tuple((past, past.wager_at(own_id)) for past in recent),
        scores=tuple((seat, last_profits.get(seat.pk)) for seat in state.seats),
        dealer_profit=-(players_profit or 0),
    )


def _felt(state: TableState, sidelines: Sidelines | None) -> FeltView | None:
    if state.play:
        return open_felt(state.record, state.wagers, state.play)
    return sidelines.recent[0] if sidelines and sidelines.recent else None


def _places(
    state: TableState, felt: FeltView | None, own_seats: list[Seat], now: datetime
) -> tuple[Place, ...]:
    on_felt = {wager.seat_id: wager for wager in felt.wagers} if felt else {}
    next_bets = {} if state.play else {wager.seat_id: wager.bet for wager in state.wagers}
    featured = _featured(state, on_felt, own_seats)
    return tuple(
        Place(
            seat,
            on_felt.get(seat.pk),
            seat in own_seats,
            seat == featured,
            next_bets.get(seat.pk),
            fresh_reaction(seat, now),
        )
        for seat in state.seats
    )


def _featured(state: TableState, on_felt: dict[int, WagerView], own_seats: list[Seat]) -> Seat | None:
    waited_for = [seat for seat in state.seats if seat.pk in on_felt and on_felt[seat.pk].is_waited_for]
    candidates = [seat for seat in waited_for if seat in own_seats] or waited_for
    if candidates:
        return candidates[0]
    has_room = len(state.seats) <= MOST_SEATS_AROUND_A_RESULT
    return own_seats[0] if len(own_seats) == 1 and has_room else None


def _turn(state: TableState, player: Player | None) -> Turn | None:
    index, play = state.turn_of(player), state.play
    if index is None or play is None:
        return None
    offered = state.offered_to(index)
    return Turn(
        step=play.step_of(index),
        name=state.wagers[index].seat.name,
        offered=offered,
        unaffordable=tuple(move for move in play.legal_moves(index) if move not in offered),
        insurance_price=play.price(Move.INSURE, index) if play.phase is Phase.INSURANCE else None,
    )


def _bet_slots(state: TableState, own_seats: list[Seat]) -> tuple[BetSlot, ...]:
    if state.play or any(map(state.has_bet, own_seats)):
        return ()
    return tuple(BetSlot(seat.name, _suggested_bet(seat)) for seat in own_seats)


def _suggested_bet(seat: Seat) -> int:
    bet = seat.last_bet or FIRST_BET
    if seat.bankroll and bet >= seat.bankroll.balance:
        # One tap repeats the suggestion, and nobody should go all in by accident.
        return max(min(FIRST_BET, seat.bankroll.balance), MIN_BET)
    return bet


def _shoe(state: TableState) -> ShoeView:
    shoe = state.shoe if state.play else state.committed_shoe
    left = max(shoe.size - (state.play.drawn if state.play else 0), 0)
    shuffle_at = int(shoe.capacity * (1 - state.table.penetration))
    return ShoeView(state.record.shoe_number, left, shoe.capacity, shuffle_at)

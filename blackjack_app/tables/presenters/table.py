"""The table page, as one viewer may see it."""

import math
from dataclasses import dataclass
from datetime import datetime

from blackjack_app.domain.money import MIN_BET
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Phase
from blackjack_app.domain.rules import Rules
from blackjack_app.models import GameSession, Player, Seat
from blackjack_app.tables.formats import Panel, format_of
from blackjack_app.tables.queries.felt import open_felt
from blackjack_app.tables.queries.felt_values import FeltView
from blackjack_app.tables.queries.state import TableState, funds_of
from blackjack_app.tables.queries.visits import may_refill

from .bets import BetSlot, bet_slots, seat_label
from .coach import CoachView, coach_view
from .live import LiveView, live_view
from .scoreboard import Scoreboard, scoreboard_of
from .seats import Seating, seating_at
from .summaries import Summary, summary_of

TRAY_STEPS = 12


@dataclass(frozen=True, slots=True)
class Turn:
    """A move that the viewer owes."""

    step: int
    label: str
    """Which of the viewer's seats it is for, if they have several."""
    is_a_friends: bool
    """The label is the name of someone who shares the device."""
    offered: tuple[Move, ...]
    unaffordable: tuple[Move, ...]
    insurance_price: int | None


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

    @property
    def tray_level(self) -> int:
        """How full the discard tray is drawn, up to `TRAY_STEPS`."""
        return math.ceil(TRAY_STEPS * (1 - self.left / self.capacity))


@dataclass(frozen=True, slots=True)
class TableView:
    session: GameSession
    rules: Rules
    number: int
    commitment: str
    is_betting: bool
    felt: FeltView | None
    """The round in play, or else the last one."""
    seating: Seating
    summary: Summary | None
    own_seats: tuple[Seat, ...]
    turn: Turn | None
    bet_slots: tuple[BetSlot, ...]
    """The bets that the viewer may place now."""
    balance: int | None
    funds: int | None
    """What the viewer can stake here; `None` where only a score is kept."""
    may_refill: bool
    shoe: ShoeView
    scoreboard: Scoreboard | None
    """Left out after the viewer's own move in mid-round, which changes nothing in them."""
    coach: CoachView
    live: LiveView | None
    panel: Panel | None

    @property
    def may_deal(self) -> bool:
        is_broke = self.rules.takes_bets and self.funds is not None and self.funds < MIN_BET
        return bool(self.bet_slots) and not is_broke


def may_see(table: GameSession, player: Player | None) -> bool:
    return table.kind.is_public or (player is not None and table.host_id == player.pk)


def table_view(
    state: TableState, player: Player | None, *, now: datetime, needs_scoreboard: bool
) -> TableView:
    table, own_seats = state.table, state.seats_of(player)
    has_scoreboard = needs_scoreboard or state.round is None
    felt, bankroll = _felt(state), player.bankroll if player else None
    funds = funds_of(own_seats[0], bankroll) if own_seats else None
    slots = bet_slots(state, own_seats, funds)
    panel = format_of(table).panel(state, player)
    seating = seating_at(state, felt, own_seats, slots, panel=panel, now=now)
    return TableView(
        session=table,
        rules=table.rules,
        number=state.round_row.number,
        commitment=state.round_row.commitment,
        is_betting=state.round is None,
        felt=felt,
        seating=seating,
        summary=summary_of(felt, None if table.kind.shares_a_device else player),
        own_seats=tuple(own_seats),
        turn=_turn(state, player),
        bet_slots=slots,
        funds=funds,
        balance=bankroll.balance if bankroll else None,
        may_refill=bankroll is not None and may_refill(bankroll),
        shoe=_shoe(state),
        scoreboard=scoreboard_of(state, player.pk if player else None, has_panel=bool(panel))
        if has_scoreboard
        else None,
        coach=coach_view(state, player, felt),
        live=live_view(state, player, panel, now=now) if table.kind.is_public else None,
        panel=panel,
    )


def _felt(state: TableState) -> FeltView | None:
    if state.round:
        return open_felt(state.round_row, state.wagers, state.round, state.table.kind.unit)
    return next(iter(state.past.recent), None)


def _turn(state: TableState, player: Player | None) -> Turn | None:
    index, play = state.turn_of(player), state.round
    if index is None or play is None or player is None:
        return None
    offered = state.offered_to(index, player.bankroll)
    return Turn(
        step=play.step_of(index),
        label=seat_label(state, state.seats_of(player), state.wagers[index].seat_id),
        is_a_friends=state.table.kind.shares_a_device,
        offered=offered,
        unaffordable=tuple(move for move in play.legal_moves(index) if move not in offered),
        insurance_price=play.price(Move.INSURE, index) if play.phase is Phase.INSURANCE else None,
    )


def _shoe(state: TableState) -> ShoeView:
    shoe = state.shown_shoe
    left = max(shoe.size - (state.round.drawn if state.round else 0), 0)
    is_coming = state.round is None and shoe != state.committed_shoe
    shuffle_at = shoe.shuffle_point(len(state.seats), state.table.penetration)
    return ShoeView(state.round_row.shoe_number + is_coming, left, shoe.capacity, shuffle_at)

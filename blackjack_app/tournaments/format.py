"""The format of a tournament's table: a set number of hands, on each of which everyone bets."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.money import Chips
from blackjack_app.domain.rules import MAX_SEATS
from blackjack_app.models import GameSession, Player, Seat
from blackjack_app.models.tables import RESULT_PAUSE
from blackjack_app.tables.formats import FORMATS, Panel, TableFormat
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.state import TableState
from blackjack_app.tables.services.locking import LockedTable

from .errors import TournamentError
from .presenters.panel import belongs_elsewhere, panel_at
from .queries.finding import tournament_of_table
from .services import advancing, pausing, set_hands


class TournamentFormat(TableFormat):
    def is_ready_to_deal(self, state: LockedTable, now: datetime) -> bool:
        if set_hands.is_decided(state):
            set_hands.end_table(state, now=now)  # A seat was freed, and those that are left all have a place.
        elif awaited := set_hands.awaited_seats(state):
            return all(map(state.has_bet, awaited))
        else:
            state.table.deadline = min(state.table.deadline or now, now + RESULT_PAUSE)
        return False

    def before_deal(self, state: LockedTable, now: datetime) -> None:
        set_hands.place_missing_bets(state, now=now)

    def at_timeout(self, table: GameSession, now: datetime) -> None:
        advancing.advance_table(tournament=tournament_of_table(table), code=table.code, now=now)

    def on_visit(self, state: TableState, player: Player | None, now: datetime) -> TableState:
        tournament, code = tournament_of_table(state.table), state.table.code
        is_resumed = pausing.note_viewer(tournament=tournament, player=player, now=now)
        if advancing.advance_if_due(tournament=tournament, own_table=code, now=now) or is_resumed:
            return load_state(code) or state
        return state

    def url_elsewhere(self, state: TableState, player: Player | None, now: datetime) -> str:
        if state.seats_of(player) and not state.table.ended_at:
            return ""
        tournament = tournament_of_table(state.table)
        return tournament.get_absolute_url() if belongs_elsewhere(tournament, state, player, now) else ""

    def time_allowed(self, state: TableState) -> timedelta:
        turn = super().time_allowed(state)
        if state.round:
            return turn
        if set_hands.awaited_seats(state):
            return RESULT_PAUSE + turn
        # With nobody to wait for, a hand still takes a moment to watch.
        return timedelta(0) if state.table.is_skipped else RESULT_PAUSE

    def deal_order_of(self, state: TableState, seat: Seat) -> int:
        return (seat.position - state.table.first_position) % MAX_SEATS

    def panel(self, state: TableState) -> Panel:
        return panel_at(state)

    def check_bets(self, state: TableState, seats: Sequence[Seat], bets: Sequence[int]) -> None:
        (minimum, maximum), stack = state.table.bet_limits, state.stack_before_bet(seats[0])
        if state.table.ended_at:
            raise RefusalError(TournamentError.TABLE_ENDED)
        if state.is_out(seats[0]):
            raise RefusalError(TournamentError.OUT_OF_CHIPS)
        if bets[0] < minimum:
            raise RefusalError(RuleViolation.BET_TOO_SMALL, minimum=Chips(minimum))
        if bets[0] > maximum:
            raise RefusalError(RuleViolation.BET_TOO_LARGE, maximum=Chips(maximum))
        if bets[0] > stack:
            raise RefusalError(TournamentError.BET_OVER_STACK, stack=Chips(stack))

    def after_action(self, seat: Seat) -> None:
        set_hands.set_missed_hands(seat, 0)

    def after_round(self, state: LockedTable, first_seat: Seat, now: datetime) -> None:
        state.table.hands_played += 1
        state.table.first_position = (first_seat.position + 1) % MAX_SEATS
        set_hands.open_betting(state, now=now)

    def after_restore(self, state: LockedTable, now: datetime) -> None:
        set_hands.open_betting(state, now=now)  # The hand is played again.


FORMATS[GameSession.Mode.TOURNAMENT] = TournamentFormat()

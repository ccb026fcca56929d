"""The format of a solo, local or live table, which plays for as long as anyone bets."""

from datetime import datetime

from blackjack_app.models import GameSession, Player
from blackjack_app.models.kinds import modes_where

from .formats import FORMATS, TableFormat, start_clock
from .queries.loading import load_state
from .queries.state import TableState
from .services.bots import place_bot_bets
from .services.locking import LockedTable
from .services.seats import count_missed_rounds
from .services.timeouts import try_to_expire


class OpenEndedFormat(TableFormat):
    def is_ready_to_deal(self, state: LockedTable, now: datetime) -> bool:
        if not state.wagers:
            state.table.deadline = None
        elif len(state.wagers) == len(state.people):
            return True
        elif state.table.deadline is None:
            start_clock(state, now=now)
        return False

    def before_deal(self, state: LockedTable, now: datetime) -> None:
        place_bot_bets(state, now=now)
        count_missed_rounds(state, now=now)

    def at_timeout(self, table: GameSession, now: datetime) -> None:
        try_to_expire(code=table.code, now=now)

    def on_visit(self, state: TableState, player: Player | None, now: datetime) -> TableState:
        if not state.is_overdue(now):
            return state
        self.at_timeout(state.table, now)
        return load_state(state.table.code) or state


FORMATS.update(dict.fromkeys(modes_where(lambda kind: not kind.has_given_seats), OpenEndedFormat()))

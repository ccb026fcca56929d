"""What a tournament adds to one of its tables: the hand's number, the places, and when to move on."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from blackjack_app.clocks import is_within
from blackjack_app.models import GameSession, Player, Tournament
from blackjack_app.selectors.state import TableState
from blackjack_app.selectors.tournaments import (
    StageOverview,
    Standing,
    TableOverview,
    overview_of,
    table_of,
    tournament_of_table,
)

LAST_HAND_SHOWN = timedelta(seconds=8)
"""Time for the cards to be dealt out, and the result to be read."""
OVERVIEWS_KEPT = 64


@dataclass(frozen=True, slots=True)
class ContestView:
    code: str
    stage: StageOverview
    table: TableOverview
    own: Standing | None
    is_host: bool
    is_paused: bool

    @property
    def lead(self) -> int:
        """How far the viewer is ahead of all others."""
        if self.own is None:
            return 0
        others = (each.chips for each in self.table.standings if each != self.own and not each.is_removed)
        return max(self.own.chips - max(others, default=0), 0)

    @property
    def stacks(self) -> dict[int | None, int]:
        """By seat, as the last hand left them."""
        return {each.seat_id: each.chips for each in self.table.standings}


def contest_at(state: TableState, player: Player | None) -> ContestView | None:
    tournament = tournament_of_table(state.table)
    if tournament is None:
        return None
    seats = tuple((seat.pk, seat.is_absent) for seat in state.seats)
    progress = (state.record.commitment, state.table.ended_at, state.table.is_skipped)
    stamp = (tournament.version, tournament.changed_at, progress, seats)
    stage, shown = _overview_at(tournament, state.table.code, stamp)
    own = shown.standing_of(player.pk) if player else None
    is_host = player is not None and tournament.host_id == player.pk
    return ContestView(tournament.code, stage, shown, own, is_host, tournament.paused_at is not None)


@lru_cache(maxsize=OVERVIEWS_KEPT)
def _overview_at(tournament: Tournament, code: str, _stamp: Hashable) -> tuple[StageOverview, TableOverview]:
    """Read once a hand, since no bet or move shows in the standings. The stage's other tables grow stale."""
    stages = overview_of(tournament).stages
    return next((stage, each) for stage in stages for each in stage.all_tables if each.code == code)


def leaves_at(table: GameSession) -> datetime | None:
    """When the viewers of a table that has ended are sent to its tournament."""
    return table.ended_at + LAST_HAND_SHOWN if table.ended_at else None


def belongs_elsewhere(
    tournament: Tournament, state: TableState, player: Player | None, now: datetime
) -> bool:
    """Whether this table has nothing more to show, or the viewer is only watching while their own waits."""
    table = state.table
    if table.ended_at:
        is_on_show = is_within(LAST_HAND_SHOWN, since=table.ended_at, now=now)
        return not is_on_show or tournament.status == Tournament.Status.CANCELLED
    return not state.seats_of(player) and table_of(tournament, player) not in (None, table.code)

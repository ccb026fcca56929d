"""What a public table waits for, and for how long."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.round import Phase
from blackjack_app.tables.formats import Panel
from blackjack_app.tables.queries.state import TableState

LONGEST_CLOCK = 180


@dataclass(frozen=True, slots=True)
class Clock:
    words: StrOrPromise
    """Empty during a seat's turn, and while the host is alone."""
    turn_name: str
    turn_position: int | None
    seconds_left: float | None
    turn_seconds: int
    is_stopped: bool
    short_code: str

    @property
    def length(self) -> float:
        """That of its bar. A tournament's bets get a few seconds more than a turn."""
        return max(self.turn_seconds, self.seconds_left or 0)

    @property
    def is_shown(self) -> bool:
        """Nobody is hurried who plays a tournament alone."""
        return not self.is_stopped and self.seconds_left is not None and self.seconds_left <= LONGEST_CLOCK


def clock_of(state: TableState, panel: Panel | None, *, now: datetime) -> Clock:
    table, play = state.table, state.round
    deadline = table.deadline or (panel.closes_at if panel else None)
    seat = state.wagers[play.turn[0]].seat if play else None
    return Clock(
        words=_words(state, panel),
        turn_name=seat.name if seat else "",
        turn_position=seat.position if seat else None,
        seconds_left=max((deadline - now).total_seconds(), 0) if deadline else None,
        turn_seconds=table.turn_seconds or 0,
        is_stopped=table.is_skipped or (panel is not None and panel.is_paused),
        short_code=table.short_code,
    )


def _words(state: TableState, panel: Panel | None) -> StrOrPromise:
    table = state.table
    if table.ended_at:
        return _("The result is on its way.")
    if panel and panel.is_paused:
        return _("Paused until a player is back")
    if table.is_skipped:
        return _("Skipping the bots’ hands…")
    if state.round:
        return _("Insurance?") if state.round.phase is Phase.INSURANCE else ""
    if panel:
        return _("Bets are hidden until the deal.")
    if table.deadline:
        return _("Bets close soon.")
    return _("Betting is open.") if len(state.people) > 1 else ""

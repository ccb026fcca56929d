"""Tournaments. A change locks the tournament or one of its tables. A latecomer needs both, in that order."""

from ._advancing import advance_if_due, advance_stage, advance_table, skip_bots
from ._entering import come_back, find_by_short_code, join, let_back, remove_entrant, withdraw
from ._hosting import (
    DEFAULT_TURN_SECONDS,
    MAX_OPEN_TOURNAMENTS,
    cancel,
    open_tournament,
    play_alone,
    rematch,
    start,
)
from ._pausing import LONGEST_PAUSE, end_by_standings, end_if_abandoned, note_viewer

__all__ = [
    "DEFAULT_TURN_SECONDS",
    "LONGEST_PAUSE",
    "MAX_OPEN_TOURNAMENTS",
    "advance_if_due",
    "advance_stage",
    "advance_table",
    "cancel",
    "come_back",
    "end_by_standings",
    "end_if_abandoned",
    "find_by_short_code",
    "join",
    "let_back",
    "note_viewer",
    "open_tournament",
    "play_alone",
    "rematch",
    "remove_entrant",
    "skip_bots",
    "start",
    "withdraw",
]

"""Tournaments. Each change locks the tournament or one of its tables, and never both."""

from ._entering import come_back, find_by_short_code, join, remove_entrant, withdraw
from ._hosting import (
    DEFAULT_TURN_SECONDS,
    MAX_OPEN_TOURNAMENTS,
    cancel,
    open_tournament,
    play_alone,
    rematch,
    start,
)
from ._moving_on import keep_pace, move_on, move_on_tournaments_of, skip_bots

__all__ = [
    "DEFAULT_TURN_SECONDS",
    "MAX_OPEN_TOURNAMENTS",
    "cancel",
    "come_back",
    "find_by_short_code",
    "join",
    "keep_pace",
    "move_on",
    "move_on_tournaments_of",
    "open_tournament",
    "play_alone",
    "rematch",
    "remove_entrant",
    "skip_bots",
    "start",
    "withdraw",
]

"""The format of a tournament: its terms, its tables, who goes on, and how its bots bet."""

from ._bot_bets import ROLLS, bot_bet
from ._latecomers import MAX_MISSED_HANDS, late_stack
from ._ranking import Cut, cut_after, places_of
from ._seating import MAX_ENTRANTS, MIN_ENTRANTS, estimate_minutes, places_per_table, spread, table_count
from ._terms import HANDS, Terms, Unplayable

__all__ = [
    "HANDS",
    "MAX_ENTRANTS",
    "MAX_MISSED_HANDS",
    "MIN_ENTRANTS",
    "ROLLS",
    "Cut",
    "Terms",
    "Unplayable",
    "bot_bet",
    "cut_after",
    "estimate_minutes",
    "late_stack",
    "places_of",
    "places_per_table",
    "spread",
    "table_count",
]

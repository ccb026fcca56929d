"""What may be shown of a tournament. The values are frozen, and give away no bet, card or early grade."""

from .finding import (
    TournamentSummary,
    find_tournament,
    has_only_bots_left,
    has_round,
    may_start_without_host,
    open_rematch,
    seats_in_play,
    table_of,
    tables_hiding_grades,
    tournament_of_table,
    tournaments_of,
)
from .latecomers import LateSeat, late_seat_at, late_seats
from .overview import Overview, StageOverview, TableOverview, overview_of, stamp_of
from .results import Results, results_of
from .standings import Standing, standings_of
from .summons import AWAITS_A_REMATCH, Summons, summons_for

__all__ = [
    "AWAITS_A_REMATCH",
    "LateSeat",
    "Overview",
    "Results",
    "StageOverview",
    "Standing",
    "Summons",
    "TableOverview",
    "TournamentSummary",
    "find_tournament",
    "has_only_bots_left",
    "has_round",
    "late_seat_at",
    "late_seats",
    "may_start_without_host",
    "open_rematch",
    "overview_of",
    "results_of",
    "seats_in_play",
    "stamp_of",
    "standings_of",
    "summons_for",
    "table_of",
    "tables_hiding_grades",
    "tournament_of_table",
    "tournaments_of",
]

"""How many tables there are, who sits at which, and how long they take."""

import math
from collections.abc import Sequence
from typing import TypeVar

from blackjack_app.domain.rules import MAX_SEATS

T = TypeVar("T")

MIN_ENTRANTS = 2
MAX_ENTRANTS = MAX_SEATS * MAX_SEATS

# Guesses at a relaxed pace, and not measurements.
_SECONDS_TO_BET_AND_SETTLE = 15
_SECONDS_FOR_A_PERSON = 7
_SECONDS_FOR_A_BOT = 1


def table_count(entrants: int) -> int:
    return math.ceil(entrants / MAX_SEATS)


def places_per_table(entrants: int) -> int:
    """How many go on to the final from each table. A lone table is the final, and has one winner."""
    tables = table_count(entrants)
    return MAX_SEATS // tables if tables > 1 else 1


def spread(entrants: Sequence[T]) -> list[list[T]]:
    """Deal them out in turn, so that no table has two more than another. Shuffle them first."""
    tables = table_count(len(entrants))
    return [list(entrants[table::tables]) for table in range(tables)]


def estimate_minutes(*, people: int, bots: int = 0, hands: int, turn_seconds: int = 30) -> int:
    """From the start to the podium, without play-offs."""
    entrants = max(people + bots, 1)
    tables = table_count(entrants)
    seats = [math.ceil(entrants / tables)]
    if tables > 1:
        seats.append(tables * places_per_table(entrants))
    for_a_person = min(_SECONDS_FOR_A_PERSON, turn_seconds / 3)
    for_a_seat = (people * for_a_person + bots * _SECONDS_FOR_A_BOT) / entrants
    return math.ceil(sum(hands * (_SECONDS_TO_BET_AND_SETTLE + count * for_a_seat) for count in seats) / 60)

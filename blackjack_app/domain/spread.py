"""A bet spread: how many units a counter bets at each count."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from math import floor, hypot
from typing import Self

from .cards import DECK
from .counting import HI_LO, UNSEEN_SHARE, System
from .errors import RefusalError, RuleViolation

MAX_UNITS = 1_000
MAX_COUNT = 99

# The usual ramp leaves its least bet above the first of these Hi-Lo true counts, and tops out at the second.
_RAMP_START, _RAMP_END = 1, 5
_LOWEST_TELLING, _HIGHEST_TELLING = -2, 7


@dataclass(frozen=True, slots=True)
class Spread:
    """Build one with `Spread.of`, which checks it and gives equal spreads equal steps."""

    steps: tuple[tuple[int, int], ...]
    """Counts, rising, each with the units bet from there up. The first also holds for all lower counts."""

    @classmethod
    def of(cls, units_by_count: Mapping[int, int]) -> Self:
        steps: list[tuple[int, int]] = []
        for count, units in sorted(units_by_count.items()):
            _check_step(count, units)
            if not steps or units != steps[-1][1]:
                steps.append((count, units))
        if not any(units for _, units in steps):
            raise RefusalError(RuleViolation.SPREAD_NEVER_BETS)
        first_count = steps[1][0] - 1 if len(steps) > 1 else 0
        return cls(((first_count, steps[0][1]), *steps[1:]))

    def units_at(self, count: int) -> int:
        """0 sits the round out."""
        reached = (units for start, units in reversed(self.steps) if start <= count)
        return next(reached, self.steps[0][1])

    def with_change(self, before: "Spread", after: "Spread") -> Self:
        """This spread, but with the bets of `after` at the counts where those two differ."""

        def units_at(count: int) -> int:
            is_changed = before.units_at(count) != after.units_at(count)
            return (after if is_changed else self).units_at(count)

        return self.of({count: units_at(count) for count in range(-MAX_COUNT, MAX_COUNT + 1)})

    @property
    def least(self) -> int:
        """Of the bets that are placed."""
        return min(units for _, units in self.steps if units)

    @property
    def top(self) -> int:
        return max(units for _, units in self.steps)

    def __str__(self) -> str:
        return ",".join(f"{count}:{units}" for count, units in self.steps)


def _check_step(count: int, units: int) -> None:
    if abs(count) > MAX_COUNT:
        raise RefusalError(RuleViolation.SPREAD_COUNT_TOO_FAR, limit=MAX_COUNT)
    check_units(units)


def check_units(units: int) -> None:
    if units < 0:
        raise RefusalError(RuleViolation.SPREAD_BET_NEGATIVE)
    if units > MAX_UNITS:
        raise RefusalError(RuleViolation.SPREAD_BET_TOO_LARGE, limit=MAX_UNITS)


FLAT = Spread.of({0: 1})


@lru_cache(maxsize=256)
def usual_spread(system: System, decks: int, top: int = 8, bottom: int = 1) -> Spread:
    """A ramp that rises with the player's edge, as counters commonly bet."""
    if bottom > top:
        raise RefusalError(RuleViolation.SPREAD_FALLS, bottom=bottom, top=top)

    def units_at(count: int) -> int:
        climbed = (_as_hi_lo(count, system, decks) - _RAMP_START) / (_RAMP_END - _RAMP_START)
        return min(max(floor(top * climbed + 0.5), bottom), top)

    return Spread.of({count: units_at(count) for count in range(-MAX_COUNT, MAX_COUNT + 1)})


@cache
def telling_counts(system: System, decks: int) -> range:
    """The counts over which counters vary their bets. Few rounds are dealt at any other."""
    counts = [
        count
        for count in range(-MAX_COUNT, MAX_COUNT + 1)
        if _LOWEST_TELLING <= round(_as_hi_lo(count, system, decks)) <= _HIGHEST_TELLING
    ]
    return range(counts[0], counts[-1] + 1)


def _as_hi_lo(count: int, system: System, decks: int) -> float:
    """The Hi-Lo true count that says about as much of the shoe."""
    if not system.is_balanced:
        return system.deck_sum + (count - system.deck_sum) / (decks * UNSEEN_SHARE)
    scale = hypot(*map(system.tag, DECK)) / hypot(*map(HI_LO.tag, DECK))
    # A true count is rounded down, so it stands for the middle of its step.
    return (count + 0.5) / scale - 0.5

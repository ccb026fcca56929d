"""What a simulation keeps: for each count before the deal, four sums. Any spread follows from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from math import sqrt
from typing import Self

from blackjack_app.domain.spread import Spread

from ._arrays import UNIT


@dataclass(frozen=True, slots=True)
class Sums:
    """Whole numbers, so the order in which they are added cannot change a result."""

    rounds: int = 0
    profit: int = 0
    """In tenths of a unit."""
    squares: int = 0
    fourths: int = 0
    """Fourth powers, for the error of the deviation."""

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.rounds + other.rounds,
            self.profit + other.profit,
            self.squares + other.squares,
            self.fourths + other.fourths,
        )

    def betting(self, units: int) -> "Sums":
        return Sums(self.rounds, self.profit * units, self.squares * units**2, self.fourths * units**4)

    @property
    def value(self) -> float:
        """The mean profit of a round, in units."""
        return self.profit / (self.rounds * UNIT)

    @property
    def deviation(self) -> float:
        return sqrt(self.squares * self.rounds - self.profit**2) / (self.rounds * UNIT)

    @property
    def error(self) -> float:
        """The standard error of `value`."""
        return self.deviation / sqrt(self.rounds)


def total(sums: Iterable[Sums]) -> Sums:
    return sum(sums, Sums())


@dataclass(frozen=True, slots=True)
class SimulationTotals:
    by_count: Mapping[int, Sums] = field(default_factory=dict)
    """For a bet of one unit. It has the counts that came up, rising."""

    def __add__(self, other: "SimulationTotals") -> "SimulationTotals":
        counts = sorted({*self.by_count, *other.by_count})
        return SimulationTotals(
            {each: self.by_count.get(each, Sums()) + other.by_count.get(each, Sums()) for each in counts}
        )

    @property
    def rounds(self) -> int:
        return sum(sums.rounds for sums in self.by_count.values())

    def betting(self, spread: Spread) -> Sums:
        """A round that is sat out still counts as a round."""
        return total(sums.betting(spread.units_at(count)) for count, sums in self.by_count.items())

    def average_bet(self, spread: Spread) -> float:
        return (
            sum(sums.rounds * spread.units_at(count) for count, sums in self.by_count.items()) / self.rounds
        )

    def within(self, low: int, high: int) -> "SimulationTotals":
        """With the counts beyond these two added to them."""
        gathered: dict[int, Sums] = {}
        for count, sums in self.by_count.items():
            nearest = min(max(count, low), high)
            gathered[nearest] = gathered.get(nearest, Sums()) + sums
        return SimulationTotals(gathered)

    def usual(self, least_share: float) -> "SimulationTotals":
        """With the rare counts at either end added to the nearest that is not rare."""
        least = least_share * self.rounds
        usual = [count for count, sums in self.by_count.items() if sums.rounds >= least]
        return self.within(usual[0], usual[-1])

    def as_json(self) -> list[list[int]]:
        return [[count, *astuple(sums)] for count, sums in self.by_count.items()]

    @classmethod
    def from_json(cls, rows: Iterable[Sequence[int]]) -> Self:
        return cls({count: Sums(*sums) for count, *sums in rows})

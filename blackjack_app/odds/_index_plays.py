"""Index plays, and how to play by them. `_indices.py` computes them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from blackjack_app.domain.counting import SYSTEMS, System
from blackjack_app.domain.moves import Move

from ._cells import Cell, parse_cell


@dataclass(frozen=True, slots=True)
class IndexPlay:
    """The count at which two moves of a cell change places."""

    cell: Cell | None
    """`None` for insurance."""
    below: Move
    at_or_above: Move
    index: int
    is_upward: bool
    """Whether it leaves the chart from the index up. If not, it does below the index."""
    hidden_by: Move | None = None
    """A double or a surrender that beats both there, so that the play is for a hand without it."""
    gain: float = 0.0
    """Units won in a round, under a usual spread. It is known only for a play of a whole set."""

    @property
    def moves(self) -> tuple[Move, Move]:
        return self.below, self.at_or_above

    @property
    def usual(self) -> Move:
        return self.below if self.is_upward else self.at_or_above

    @property
    def departure(self) -> Move:
        return self.at_or_above if self.is_upward else self.below

    def move_at(self, count: int) -> Move:
        return self.at_or_above if count >= self.index else self.below

    def as_json(self) -> dict[str, Any]:
        return {
            "cell": str(self.cell) if self.cell else None,
            "below": self.below.value,
            "at_or_above": self.at_or_above.value,
            "index": self.index,
            "is_upward": self.is_upward,
            "hidden_by": self.hidden_by,
            "gain": self.gain,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        cell = parse_cell(stored["cell"]) if stored["cell"] else None
        moves = Move(stored["below"]), Move(stored["at_or_above"])
        hidden_by = Move(stored["hidden_by"]) if stored["hidden_by"] else None
        return cls(cell, *moves, stored["index"], stored["is_upward"], hidden_by, stored["gain"])


def departures_at(
    count: int, plays: Iterable[IndexPlay], by_chart: Move, offered: Collection[Move]
) -> list[IndexPlay]:
    """The plays of one cell that lead from the chart's move to the one that is due. Seldom more than one."""
    passed, move = [], by_chart
    for play in sorted(plays, key=_nearest_first):
        if play.usual is move and play.departure in offered and play.move_at(count) is not move:
            passed.append(play)
            move = play.departure
    return passed


def _nearest_first(play: IndexPlay) -> tuple[int, bool]:
    """At one index, a move that only two cards have comes before the one that a longer hand falls back on."""
    return play.index if play.is_upward else -play.index, play.departure in (Move.HIT, Move.STAND)


@dataclass(frozen=True, slots=True)
class IndexCall:
    """An index play at a count."""

    system: System
    count: int
    play: IndexPlay

    def as_json(self) -> dict[str, Any]:
        return {"system": self.system.name, "count": self.count, "play": self.play.as_json()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(SYSTEMS[stored["system"]], stored["count"], IndexPlay.from_json(stored["play"]))


@dataclass(frozen=True)
class Indices:
    """A whole strategy: the chart, and where a count leaves it."""

    system: System
    ranked: tuple[IndexPlay, ...]
    """With insurance, and the greatest gain first."""
    chart: Mapping[Cell, tuple[Move, ...]]
    """Each cell's moves, the best first."""

    @property
    def insurance_play(self) -> IndexPlay | None:
        return next(iter(self.plays_in(None)), None)

    @property
    def insurance(self) -> int | None:
        return self.insurance_play.index if self.insurance_play else None

    @property
    def plays(self) -> tuple[IndexPlay, ...]:
        """Without insurance."""
        return tuple(play for play in self.ranked if play.cell)

    def best(self, number: int | None) -> Self:
        """Only the plays that gain most; all of them for `None`."""
        return replace(self, ranked=self.ranked[:number])

    def plays_in(self, cell: Cell | None) -> tuple[IndexPlay, ...]:
        return self._by_cell.get(cell, ())

    def chart_move(self, cell: Cell | None, offered: Collection[Move]) -> Move:
        return next(move for move in self.chart[cell] if move in offered) if cell else Move.DECLINE

    def move(self, cell: Cell | None, offered: Collection[Move], count: int) -> Move:
        """`count` is `Count.to_play_by`, and a cell of `None` asks about insurance."""
        by_chart = self.chart_move(cell, offered)
        passed = departures_at(count, self.plays_in(cell), by_chart, offered)
        return passed[-1].departure if passed else by_chart

    def as_json(self) -> dict[str, Any]:
        return {
            "system": self.system.name,
            "ranked": [play.as_json() for play in self.ranked],
            "chart": {str(cell): " ".join(moves) for cell, moves in self.chart.items()},
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        chart = {parse_cell(cell): tuple(map(Move, moves.split())) for cell, moves in stored["chart"].items()}
        return cls(SYSTEMS[stored["system"]], tuple(map(IndexPlay.from_json, stored["ranked"])), chart)

    @cached_property
    def _by_cell(self) -> dict[Cell | None, tuple[IndexPlay, ...]]:
        by_cell: dict[Cell | None, tuple[IndexPlay, ...]] = {}
        for play in self.ranked:
            by_cell[play.cell] = (*by_cell.get(play.cell, ()), play)
        return by_cell

"""How good a move was."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.moves import Move

from ._advice import Advice, advise
from ._cells import Cell, cell_of
from ._choice import TIE, best_of
from ._index_plays import IndexCall
from ._situation import Situation
from ._strategy import chart_move


class Verdict(StrEnum):
    BEST = "best"
    """The best offered move for the cards seen."""
    CHART = "chart"
    """Follows the chart, although the cards seen favour another move."""
    MISTAKE = "mistake"
    INDEX = "index"
    """Leaves the chart as an index of the player's system says."""
    MISSED = "missed"
    """Follows the chart, although an index play that the player is held to was due."""


@dataclass(frozen=True, slots=True)
class Grade:
    verdict: Verdict
    best: Move
    """Among the offered moves; the chosen one if it ties for best."""
    chart_move: Move
    cost: float
    """The value of `best` minus that of the chosen move, per unit of the first bet."""
    advice: Advice
    cell: Cell | None
    """Where the chart was read; `None` for insurance."""
    index: IndexCall | None = None
    """The play that was followed, missed, or not yet due."""


def grade(situation: Situation, move: Move, offered: Collection[Move] | None = None) -> Grade:
    """Judge a move against those offered (by default the legal ones), never against one out of reach."""
    advice = advise(situation)
    allowed = tuple(legal for legal in advice.values if offered is None or legal in offered)
    if move not in allowed:
        raise RefusalError(RuleViolation.MOVE_ILLEGAL, move=move, allowed=allowed)
    return grade_by(advice, move, allowed, chart_move(situation, allowed), cell_of(situation, allowed))


def grade_by(
    advice: Advice, move: Move, offered: Collection[Move], by_chart: Move, cell: Cell | None
) -> Grade:
    """Judge a move by values that are known already."""
    best = best_of(advice.values, offered)
    cost = advice.values[best] - advice.values[move]
    if cost <= TIE:
        return Grade(Verdict.BEST, move, by_chart, 0.0, advice, cell)
    return Grade(Verdict.CHART if move == by_chart else Verdict.MISTAKE, best, by_chart, cost, advice, cell)

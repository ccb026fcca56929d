"""What a test-out's counts, plays and bets were, against what they should have been. Costs are in units."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from blackjack_app import odds
from blackjack_app.domain.cards import DECK, format_cards
from blackjack_app.domain.counting import Count
from blackjack_app.domain.moves import Move
from blackjack_app.domain.spread import Spread

from .state import LEAST_HANDS, Action, ShoeTestState, Task

Error = dict[str, Any]
"""As it is stored. Each has its `round` and its `cost`."""


@dataclass(frozen=True, slots=True)
class Edge:
    """What a round is worth at a count, on a straight line through its value off the top."""

    off_the_top: float
    per_true_count: float

    def at(self, count: Count) -> float:
        # An unbalanced count drifts to the sum of one deck, and only the distance from that path tells.
        excess = count.true + count.system.deck_sum * (1 - len(DECK) / max(count.unseen_cards, 1))
        return self.off_the_top + self.per_true_count * excess


@dataclass(frozen=True, slots=True)
class Section:
    asked: int
    errors: list[Error]

    @property
    def right(self) -> int:
        return self.asked - len(self.errors)

    @property
    def cost(self) -> float:
        return float(sum(error["cost"] for error in self.errors))


@dataclass(frozen=True, slots=True)
class Report:
    counts: Section
    plays: Section
    bets: Section
    hands: int
    """The rounds that the player did not sit out."""

    @property
    def is_passed(self) -> bool:
        return not self.error_count and self.hands >= LEAST_HANDS

    @property
    def error_count(self) -> int:
        return sum(len(section.errors) for section in (self.counts, self.plays, self.bets))

    @property
    def cost(self) -> float:
        """A wrong count costs nothing until it is acted on."""
        return self.plays.cost + self.bets.cost

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        counts, plays, bets = (Section(**stored[name]) for name in ("counts", "plays", "bets"))
        return cls(counts, plays, bets, stored["hands"])


def report_on(
    steps: Sequence[tuple[ShoeTestState, Action]], plays: odds.Indices, spread: Spread, edge: Edge
) -> Report:
    """`steps` has each action with the sitting before it, and `plays` those that the player is held to."""
    found: dict[Task, list[Error | None]] = {Task.COUNT: [], Task.MOVE: [], Task.BET: []}
    for state, (task, text) in steps:
        if task is Task.COUNT:
            found[task].append(_count_error(state, float(text), spread, edge))
        elif task is Task.MOVE:
            found[task].append(_play_error(state, Move(text), plays))
        elif task is Task.BET:
            found[task].append(_bet_error(state, int(text), spread, edge))
    counts, moves, bets = (Section(len(each), list(filter(None, each))) for each in found.values())
    return Report(
        counts, moves, bets, sum(task is Task.BET and text != "0" for _sitting, (task, text) in steps)
    )


def _count_error(state: ShoeTestState, said: float, spread: Spread, edge: Edge) -> Error | None:
    """Priced by the bet that it would have led to."""
    count = state.count
    if said == count.running:
        return None
    units = spread.units_at(replace(count, running=said).to_play_by)
    return {"round": state.number, "said": said, **_bet_facts(count, units, spread, edge)}


def _bet_error(state: ShoeTestState, units: int, spread: Spread, edge: Edge) -> Error | None:
    if units in map(spread.units_at, state.count.readings):
        return None
    return {"round": state.number + 1, **_bet_facts(state.count, units, spread, edge)}


def _bet_facts(count: Count, units: int, spread: Spread, edge: Edge) -> Error:
    """Too large a bet with the edge, or too small a one without it, loses nothing on average."""
    due, value = spread.units_at(count.to_play_by), edge.at(count)
    return {
        "running": count.running,
        "count": count.to_play_by,
        "units": units,
        "due": due,
        "edge": value,
        "cost": max((due - units) * value, 0.0),
    }


def _play_error(state: ShoeTestState, move: Move, plays: odds.Indices) -> Error | None:
    situation, play = state.situation, state.play
    assert play is not None
    assert state.own_seat is not None
    offered, count = situation.legal_moves, state.count.to_play_by
    grade = odds.grade_with_count(
        situation,
        move,
        offered,
        system=state.system,
        held_to=plays,
        is_counter=True,
        on_felt=len(play.shown_cards),
    )
    if grade.verdict not in (odds.Verdict.MISTAKE, odds.Verdict.MISSED):
        return None
    is_long = len(situation.hand) in odds.long_lengths(state.rules)
    due, values = grade.chart_move if is_long else plays.move(grade.cell, offered, count), grade.advice.values
    behind = _play_behind(due, grade, plays, count)
    return {
        "round": state.number,
        "hand": str(play.seats[state.own_seat].hands[play.hand_to_play].hand),
        "up": format_cards(play.shown_dealer.cards),
        "move": move.value,
        "due": due.value,
        "count": count,
        "index": behind.index if behind else None,
        "cost": max(values[due] - values[move], 0.0) * state.units,
    }


def _play_behind(due: Move, grade: odds.Grade, plays: odds.Indices, count: int) -> odds.IndexPlay | None:
    """The one that leads from the chart to the move that was due, or else the one that was made too soon."""
    if due is grade.chart_move:
        return grade.index.play if grade.index and grade.index.play.move_at(count) is due else None
    return next(each for each in plays.plays_in(grade.cell) if due is each.departure is each.move_at(count))

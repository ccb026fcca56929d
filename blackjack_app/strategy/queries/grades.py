"""One decision with the value of each move, and its grade as `Decision` stores it."""

from dataclasses import dataclass
from typing import Any

from blackjack_app import odds
from blackjack_app.domain.cards import Card, parse_cards
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Decision

INSURANCE = "insurance"
"""Stands where a cell's name would: the chart has no cell for it."""

# The stored format. A later field of `Advice` needs a default, since the older rows will lack it.
_PLAIN_KEYS = (
    "is_exact",
    "dealer_bust",
    "dealer_natural",
    "ten_in_hole",
    "player_bust",
    "stand_win",
    "stand_push",
    "stand_lose",
    "double_win",
    "double_push",
    "double_lose",
)


@dataclass(frozen=True, slots=True)
class Assessment:
    rules: Rules
    hand: HandState
    up: int | None
    """The value of the dealer's up card; an ace is 1."""
    bet: int
    """In its unit. 0 where nothing is staked."""
    advice: odds.Advice
    offered: tuple[Move, ...]
    best: Move
    chart_move: Move
    chosen: Move | None = None
    verdict: odds.Verdict | None = None
    index: odds.IndexCall | None = None

    @property
    def cost(self) -> float:
        """What the chosen move gave up, per unit of the bet."""
        return self.advice.values[self.best] - self.advice.values[self.chosen or self.best]


def assess(
    situation: odds.Situation,
    hand: HandState,
    *,
    bet: int = 0,
    offered: tuple[Move, ...] | None = None,
    chosen: Move | None = None,
) -> Assessment:
    """Value a decision, and grade `chosen` if a move has been chosen."""
    offered = situation.legal_moves if offered is None else offered
    facts = (situation.rules, hand, situation.up, bet)
    if chosen is None:
        advice = odds.advise(situation)
        best = odds.best_of(advice.values, offered)
        return Assessment(*facts, advice, offered, best, odds.chart_move(situation, offered))
    grade = odds.grade(situation, chosen, offered)
    return Assessment(*facts, grade.advice, offered, grade.best, grade.chart_move, chosen, grade.verdict)


def grade_columns(grade: odds.Grade, *, bet: int) -> dict[str, Any]:
    advice = {key: getattr(grade.advice, key) for key in ("values", "best", *_PLAIN_KEYS)}
    return {
        "verdict": grade.verdict.value,
        "best": grade.best.value,
        "chart_move": grade.chart_move.value,
        "cell": str(grade.cell or ""),
        "cost": round(grade.cost * bet),
        "advice": advice | {"index": grade.index.as_json()} if grade.index else advice,
    }


def stored_advice(stored: dict[str, Any]) -> odds.Advice:
    values = {move: stored["values"][move] for move in Move if move in stored["values"]}
    return odds.Advice(
        values, Move(stored["best"]), **{key: stored[key] for key in _PLAIN_KEYS if key in stored}
    )


def stored_assessment(decision: Decision, *, rules: Rules, up: Card | None, bet: int) -> Assessment | None:
    """The grade as it was given, or `None` if a timed-out move has none yet."""
    if decision.advice is None:
        return None
    return Assessment(
        rules=rules,
        hand=HandState(parse_cards(decision.hand)),
        up=up.points if up else None,
        bet=bet,
        advice=stored_advice(decision.advice),
        offered=tuple(map(Move, decision.offered.split())),
        best=Move(decision.best),
        chart_move=Move(decision.chart_move),
        chosen=Move(decision.move),
        verdict=odds.Verdict(decision.verdict),
        index=odds.IndexCall.from_json(decision.advice["index"]) if "index" in decision.advice else None,
    )

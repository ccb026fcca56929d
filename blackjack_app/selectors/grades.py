"""A grade as `Decision` stores it, and read back."""

from typing import Any

from blackjack_app import odds
from blackjack_app.domain.cards import Card, parse_cards
from blackjack_app.domain.hand import Hand
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Decision

from .assessment import Assessment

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


def stored_assessment(
    decision: Decision, *, rules: Rules, up: Card | None, bet: int, in_chips: bool = False
) -> Assessment | None:
    """The grade as it was given, or `None` if a timed-out move has none yet."""
    if decision.advice is None:
        return None
    return Assessment(
        rules=rules,
        hand=Hand(parse_cards(decision.hand)),
        up=up.points if up else None,
        bet=bet,
        advice=stored_advice(decision.advice),
        offered=tuple(map(Move, decision.offered.split())),
        best=Move(decision.best),
        chart_move=Move(decision.chart_move),
        chosen=Move(decision.move),
        verdict=odds.Verdict(decision.verdict),
        in_chips=in_chips,
        index=odds.IndexCall.from_json(decision.advice["index"]) if "index" in decision.advice else None,
    )

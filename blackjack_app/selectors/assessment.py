"""One decision with the value of each move, as the coach, the review and the drills show it."""

from dataclasses import dataclass

from blackjack_app import odds
from blackjack_app.domain.hand import Hand
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules


@dataclass(frozen=True, slots=True)
class Assessment:
    rules: Rules
    hand: Hand
    up: int | None
    """The value of the dealer's up card; an ace is 1."""
    bet: int
    """0 where nothing is staked."""
    advice: odds.Advice
    offered: tuple[Move, ...]
    best: Move
    chart_move: Move
    chosen: Move | None = None
    verdict: odds.Verdict | None = None
    in_chips: bool = False
    index: odds.IndexCall | None = None

    @property
    def cost(self) -> float:
        """What the chosen move gave up, per unit of the bet."""
        return self.advice.values[self.best] - self.advice.values[self.chosen or self.best]


def assess(
    situation: odds.Situation,
    hand: Hand,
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

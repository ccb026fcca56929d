"""Compares the simulator with the exact value of the very chart that it plays.

python -m tests.simulation.off_the_top

The game has one deck, where the chart gives up most against best play. It has no hole card and no splits, so
that a hand's value is a plain sum over its draws.
"""

from dataclasses import replace
from functools import cache
from itertools import product

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import rules_for
from blackjack_app.domain.spread import FLAT
from blackjack_app.simulation import Setup, SimulationTotals, simulate

RULES = rules_for("casino", {"decks": 1, "peek": False, "max_hands": 1, "penetration": 0})
ROUNDS = 100_000_000
DECK = (4,) * 9 + (16,)
VALUES = range(1, 11)


def unseen(*cards):
    return tuple(copies - cards.count(value) for value, copies in zip(VALUES, DECK, strict=True))


def chance_of(card, *gone):
    return unseen(*gone)[card - 1] / (sum(DECK) - len(gone))


@cache
def value_of(hand, up):
    if sum(hand) > 21:
        return -1
    if hand == (1, 10):
        return 1.5 * (1 - (chance_of(11 - up, *hand, up) if up in (1, 10) else 0))
    situation = odds.Situation(RULES, hand, up, unseen(*hand, up))
    if not situation.legal_moves:
        return standing_on_21(hand, up)
    if (move := odds.chart_move(situation)) is not Move.HIT:
        return odds.advise(situation).values[move]
    chances = {card: chance_of(card, *hand, up) for card in VALUES}
    return sum(
        chance * value_of(tuple(sorted((*hand, card))), up) for card, chance in chances.items() if chance
    )


def standing_on_21(hand, up):
    """The odds answer only for a hand that has a move, so they are asked under rules that give 21 one."""
    asked = odds.Situation(replace(RULES, stands_on_21=False), hand, up, unseen(*hand, up))
    return odds.advise(asked).values[Move.STAND]


def exact_value():
    return sum(
        chance_of(up)
        * chance_of(one, up)
        * chance_of(other, up, one)
        * value_of(tuple(sorted((one, other))), up)
        for up, one, other in product(VALUES, repeat=3)
    )


if __name__ == "__main__":
    print(f"best play  {odds.round_value(RULES):+.4%}\nthe chart  {exact_value():+.4%}", flush=True)
    sums = sum(simulate(Setup(RULES), ROUNDS), SimulationTotals()).betting(FLAT)
    print(f"simulated  {sums.value:+.4%}, with a standard error of {sums.error:.4%}")

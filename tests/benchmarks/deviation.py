"""Measures the standard deviation of a round's profit: `python -m tests.benchmarks.deviation`."""

import argparse
import math
import statistics

from blackjack_app import odds
from blackjack_app.domain.moves import Outcome
from blackjack_app.domain.round import deal
from blackjack_app.domain.rules import GAMES, PRESETS
from blackjack_app.domain.settlement import settle
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe

BET = 10_000


def profit_of_a_round(rules, number):
    """One seat off the top, played by the chart. A duel's win counts +1 and its loss -1."""
    shoe = Shoe.full(rules.decks)
    cards = ShuffledShoe(shoe, secret=b"deviation", number=number, seeds=[""])
    current = deal(rules, [BET * rules.takes_bets], cards)
    while not current.is_finished:
        current = current.play(odds.chart_move(odds.situation_of(current, 0, shoe)))
    (result,) = settle(current)
    if rules.takes_bets:
        return result.profit / BET
    return 1 if result.hands[0].outcome is Outcome.WIN else -1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    rounds = parser.parse_args().rounds
    print("rules         deviation  mean     error   computed value")
    for name, rules in {**GAMES, **PRESETS}.items():
        profits = [profit_of_a_round(rules, number) for number in range(rounds)]
        deviation, mean = statistics.stdev(profits), statistics.fmean(profits)
        error = deviation / math.sqrt(rounds)
        print(
            f"{name:<13} {deviation:<10.3f} {mean:+.4f}  {error:.4f}  {odds.round_value(rules):+.4f}",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""Every system's best indices against those of dealt shoes: `python -m tests.benchmarks.indices`."""

from collections import Counter
from dataclasses import replace

from blackjack_app import odds
from blackjack_app.domain.counting import SYSTEMS
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO
from tests.odds.dealt_shoes import simulated_index

PLAYS = 20


def main():
    for decks in (2, 6):
        rules = replace(CASINO, decks=decks, surrender=False)
        for system in SYSTEMS.values():
            plays = [each for each in odds.indices(rules, system).ranked if Move.SPLIT not in each.moves]
            gaps = Counter()
            for play in plays[:PLAYS]:
                simulated = simulated_index(rules, system, play)
                gaps["far" if simulated is None else abs(simulated - play.index)] += 1
            print(f"{decks} decks, {system.title}: plays by their distance from the simulation", dict(gaps))


if __name__ == "__main__":
    main()

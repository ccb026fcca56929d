"""Plays the simulator's own cards through `domain.round`, and compares every round.

`python -m tests.simulation.same_cards` does so for 100,000 rounds, over random rules, systems and seats.
"""

import argparse
import random
from collections import Counter, defaultdict
from functools import cache

import numpy as np

from blackjack_app import odds
from blackjack_app.domain.cards import DECK
from blackjack_app.domain.counting import SYSTEMS, Count
from blackjack_app.domain.moves import Move, Outcome
from blackjack_app.domain.round import deal
from blackjack_app.domain.rules import DUEL, PARTY
from blackjack_app.domain.settlement import settle
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.spread import MAX_COUNT
from blackjack_app.simulation import Setup, Strategy
from blackjack_app.simulation._arrays import CARDS, UNIT
from blackjack_app.simulation._plan import plan_for
from blackjack_app.simulation._rounds import play_out
from blackjack_app.simulation._shoes import shuffled
from tests.support.options import random_rules

BET = 1_000
LONGEST_GAME = 600


def compare(setup, rounds, seed):
    """Asserts that both agree on at least so many rounds. Returns how often each thing happened in them."""
    shoes = shuffled(setup, rounds, np.random.SFC64(seed))
    simulated = defaultdict(list)
    for played in play_out(plan_for(setup), shoes):
        for game, count, profit in zip(played.games.tolist(), played.counts, played.profits, strict=True):
            simulated[game].append((int(count) - MAX_COUNT, int(profit) * BET // UNIT))
    seen = Counter()
    for game, top in enumerate(shoes.tops):
        cards = [CARDS[card] for card in shoes.cards[top : top + LONGEST_GAME]]
        assert simulated[game] == list(by_the_domain(setup, cards, seen)), (setup, seed, game)
        if seen["rounds"] >= rounds:
            break
    return seen


def by_the_domain(setup, cards, seen):
    """Each round's count before the deal and the last seat's profit, until the domain shuffles."""
    rules, system = setup.rules, setup.system
    shoe = Shoe.full(rules.decks)
    running = system.starting_count(rules.decks)
    while True:
        current = deal(rules, [BET * rules.takes_bets] * setup.seats, cards)
        while not current.is_finished:
            shown = current.shown_cards
            count = Count(running + system.sum_of(shown), shoe.size - len(shown), system)
            current = current.play(_move(setup, current, shoe, count, seen))
        result = settle(current)[-1]
        duel_score = BET if result.hands[0].outcome is Outcome.WIN else -BET
        yield Count(running, shoe.size, system).to_play_by, result.profit if rules.takes_bets else duel_score
        seen.update(["rounds", *current.moves, *(hand.outcome for hand in result.hands)])
        seen["resplit"] += len(result.hands) > 2
        seen["charlie"] += any(rules.is_charlie(hand.held.hand) for hand in result.hands)
        running += system.sum_of(current.cards)
        cards = cards[current.drawn :]
        # The simulator has no suits, and only the number of cards decides on a shuffle.
        shoe = shoe.after_round(shoe.sorted_cards()[: current.drawn], rules.penetration).ready_for(
            setup.seats
        )
        if shoe.size == rules.decks * len(DECK):
            return


def _move(setup, current, shoe, count, seen):
    seat = current.waiting_seats[0]
    offered = current.legal_moves(seat)
    cell = odds.cell_of(odds.situation_of(current, seat, shoe), offered)
    cards = len(current.seats[seat].hands[current.hand_to_play].hand.cards)
    if near_a_charlie := setup.rules.charlie and _long_hands(setup.rules).get((cards, cell)):
        return near_a_charlie
    by_chart = odds.best_of(_chart(setup.rules)[cell], offered) if cell else Move.DECLINE
    if setup.strategy is Strategy.CHART or seat < setup.seats - 1:
        return by_chart
    move = odds.indices(setup.rules, setup.system).move(cell, offered, count.to_play_by)
    seen["index play"] += move is not by_chart
    return move


@cache
def _chart(rules):
    return {each.cell: each.values for row in odds.chart(rules).rows for each in row.cells}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--rule-sets", type=int, default=38)
    asked, chance = parser.parse_args(), random.Random(0)
    setups = [Setup(PARTY, seats=3), Setup(DUEL)] + [
        Setup.asked_for(
            random_rules(chance), *map(chance.choice, (list(SYSTEMS.values()), list(Strategy), range(1, 8)))
        )
        for _ in range(asked.rule_sets)
    ]
    seen = Counter()
    for seed, setup in enumerate(setups):
        seen += compare(setup, -(-asked.rounds // len(setups)), seed)
        print(
            f"{seen['rounds']:>7,}  {setup.seats} {setup.system} {setup.strategy} {setup.rules}", flush=True
        )
    print("All agree:", ", ".join(f"{name} {times:,}" for name, times in seen.most_common()))


@cache
def _long_hands(rules):
    return odds.chart(rules).long_hands


if __name__ == "__main__":
    main()

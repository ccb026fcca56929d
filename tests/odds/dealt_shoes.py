"""Finds an index by dealing shuffled shoes, without the model of a count that the indices come from."""

from collections import Counter
from functools import cache

import numpy as np

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.odds._tree import solve
from blackjack_app.odds._values import full_counts, without

REACH = 3


@cache
def unseen_cards(decks, shown, samples):
    """One row for each shoe: what is left by value, at any depth up to the cut card."""
    shoe, chance = np.array(without(full_counts(decks), *shown)), np.random.default_rng(1)
    depths = range(decks * 39 - len(shown))
    gone = [chance.multivariate_hypergeometric(shoe, depth, size=samples // len(depths)) for depth in depths]
    return shoe - np.concatenate(gone)


def shoes_by_count(decks, system, shown, counts, samples):
    """For each count that was met: how often, and the average shoe."""
    left = unseen_cards(decks, shown, samples)
    sizes = left.sum(axis=1)
    running = system.starting_count(decks) + (np.array(full_counts(decks)) - left) @ np.array(system.tags)
    played_by = np.floor(running * 52 / sizes if system.is_balanced else running)
    for count in counts:
        if (met := played_by == count).any():
            yield count, met.sum(), (left[met] / sizes[met, None]).mean(axis=0) * sizes[met].mean()


def simulated_index(rules, system, play, samples=200_000):
    """The first count near the play's index at which its upper move gains, or `None`."""
    counts, gains = range(play.index - REACH, play.index + REACH + 1), Counter()
    hands = odds.cell_hands(rules, play.cell) if play.cell else {(): 1}
    up = play.cell.up if play.cell else 1
    for hand, share in hands.items():
        for count, times, shoe in shoes_by_count(rules.decks, system, (*hand, up), counts, samples):
            if play.cell:
                values = solve(rules, hand, up, tuple(shoe.tolist()), has_checked=True).values()
            else:
                values = {Move.INSURE: 3 * shoe[9] / shoe.sum() - 1, Move.DECLINE: 0}
            gains[count] += share * times * (values[play.at_or_above] - values[play.below])
    return next((count for count in counts if gains[count] > 0), None)

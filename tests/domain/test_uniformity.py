"""Counts which card lands at which position, over many seeded shuffles of one deck."""

import math
from collections import Counter

import pytest

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe, pick_below, random_words
from tests.support.vectors import SECRET

SHUFFLES = 5_200
SIZE = len(DECK)
MOST_DEVIATIONS = 4


def deviations(shuffle):
    """How far chi-squared lies from its mean, in standard deviations."""
    counts = Counter(pair for seed in range(SHUFFLES) for pair in enumerate(shuffle(str(seed))))
    expected = SHUFFLES / SIZE
    squares = sum((counts[place, card] - expected) ** 2 for place in range(SIZE) for card in DECK)
    # A shuffle fills each row and column once, which scales the statistic by n / (n - 1).
    freedom = (SIZE - 1) ** 2
    return (squares / expected * (SIZE - 1) / SIZE - freedom) / math.sqrt(2 * freedom)


def swapping(pick):
    def shuffle(seed):
        cards, words = list(DECK), random_words(SECRET, 1, [seed])
        for place in range(SIZE - 1):
            other = pick(place, words)
            cards[place], cards[other] = cards[other], cards[place]
        return cards

    return shuffle


def test_every_card_is_as_likely_at_every_position():
    def shuffle(seed):
        return ShuffledShoe(Shoe.full(1), secret=SECRET, number=1, seeds=[seed])[:SIZE]

    assert abs(deviations(shuffle)) < MOST_DEVIATIONS


@pytest.mark.parametrize(
    "pick",
    [
        pytest.param(lambda place, words: pick_below(SIZE, words), id="swaps with any card"),
        pytest.param(lambda place, words: place + 1 + pick_below(SIZE - place - 1, words), id="never stays"),
    ],
)
def test_the_same_count_catches_a_biased_shuffle(pick):
    assert deviations(swapping(pick)) > MOST_DEVIATIONS

"""The format of a tournament."""

import random

import pytest

from blackjack_app.domain.tournament import (
    ROLLS,
    Cut,
    Terms,
    Unplayable,
    bot_bet,
    cut_after,
    estimate_minutes,
    late_stack,
    places_of,
    places_per_table,
    spread,
)
from tests.support.refusals import refused

LIMITS = (1_000, 50_000)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"hands": 0}, Unplayable.HAND_COUNT),
        ({"hands": 61}, Unplayable.HAND_COUNT),
        ({"chips": 10**9}, Unplayable.STACK_SIZE),
        ({"min_bet": 999}, Unplayable.MINIMUM_TOO_SMALL),
        ({"max_bet": 10**9}, Unplayable.MAXIMUM_TOO_LARGE),
        ({"min_bet": 50_001}, Unplayable.MINIMUM_OVER_MAXIMUM),
        ({"min_bet": 5_000, "chips": 4_999}, Unplayable.MINIMUM_OVER_STACK),
    ],
)
def test_terms_that_cannot_be_played_are_refused(choices, reason):
    with refused(reason):
        Terms(**choices)


def test_one_bet_may_be_the_minimum_the_maximum_and_the_stack():
    assert Terms(hands=1, chips=5_000, min_bet=5_000, max_bet=5_000).hands == 1


@pytest.mark.parametrize("count", range(2, 50))
def test_tables_are_even_and_each_sends_some_but_not_all_to_a_final_of_at_most_seven(count):
    tables, places = spread(range(count)), places_per_table(count)
    sizes = [len(table) for table in tables]

    assert sorted(each for table in tables for each in table) == list(range(count))
    assert max(sizes) <= min(7, min(sizes) + 1)
    assert (len(tables) == 1) == (count <= 7)
    assert 1 <= places < min(sizes)
    assert places * len(tables) <= 7


def test_equal_chips_share_a_place():
    assert places_of({1: (5,), 2: (9,), 3: (5,), 4: (0,)}) == {2: 1, 1: 2, 3: 2, 4: 4}


@pytest.mark.parametrize(
    ("stacks", "play_offs", "places", "cut"),
    [
        ({1: 5, 2: 9}, [], 1, Cut((2,))),
        ({1: 9, 2: 9, 3: 5}, [], 2, Cut((1, 2))),
        ({1: 0}, [], 2, Cut((1,))),
        ({1: 5, 2: 9, 3: 5, 4: 1}, [], 2, Cut((2,), (1, 3), 1)),
        ({1: 5, 2: 5, 3: 5}, [{1: 3, 2: 3, 3: 4}], 2, Cut((3,), (1, 2), 1)),
        ({1: 5, 2: 5, 3: 9}, [{1: 0, 2: 1}], 2, Cut((3, 2))),
        ({2: 5, 1: 5}, [{1: 3, 2: 3}] * 4, 1, Cut((), (1, 2), 1)),
        ({2: 5, 1: 5}, [{1: 3, 2: 3}] * 5, 1, Cut((1,))),
        ({2: 5, 1: 5}, [{1: 3, 2: 3}] * 4 + [{1: 3, 2: 4}], 1, Cut((2,))),
    ],
)
def test_a_tie_for_the_last_place_is_played_off_five_times_and_then_goes_to_the_first_to_join(
    stacks, play_offs, places, cut
):
    assert cut_after(stacks, play_offs, places=places) == cut


def test_a_final_and_more_people_take_longer():
    times = [estimate_minutes(people=people, bots=1, hands=15) for people in (1, 6, 7)]

    assert times == [6, 15, 24]


def test_a_bots_bet_is_always_within_the_limits_and_its_stack():
    chance = random.Random(1)
    for _ in range(5_000):
        stack, *rivals = (chance.randint(1_000, 300_000) for _ in range(chance.randint(1, 7)))
        hands_left, places, random_roll = chance.randint(1, 8), chance.randint(1, 3), chance.randrange(ROLLS)

        bet = bot_bet(
            stack=stack,
            rivals=rivals,
            places=places,
            hands_left=hands_left,
            limits=LIMITS,
            random_roll=random_roll,
        )

        assert 1_000 <= bet <= min(stack, 50_000)


@pytest.mark.parametrize(
    ("rivals", "places", "hands_left", "least", "most"),
    [
        ([100_000], 1, 15, 1_000, 5_000),
        ([90_000], 1, 1, 1_000, 9_000),
        ([120_000], 1, 2, 21_000, 31_000),
        ([120_000], 1, 1, 45_000, 50_000),
        ([200_000, 90_000], 2, 1, 1_000, 9_000),
    ],
)
def test_a_bot_starts_small_guards_a_lead_and_chases_at_the_end(rivals, places, hands_left, least, most):
    facts = {"rivals": rivals, "places": places, "hands_left": hands_left, "limits": LIMITS}

    bets = [bot_bet(stack=100_000, random_roll=random_roll, **facts) for random_roll in range(ROLLS)]

    assert (min(bets), max(bets)) == (least, most)


@pytest.mark.parametrize(
    ("terms", "missed", "stacks", "chips"),
    [
        (Terms(), 0, [100_000] * 2, 100_000),
        (Terms(), 3, [120_000, 105_000], 97_000),
        (Terms(), 1, [120_000, 60_000, 500], 60_000),
        (Terms(), 4, [100_000] * 2, None),
        (Terms(hands=3), 2, [100_000] * 2, None),
        (Terms(chips=1_500), 1, [2_500] * 2, None),
    ],
)
def test_a_latecomer_has_lost_the_missed_minimums_and_leads_nobody_who_is_in(terms, missed, stacks, chips):
    assert late_stack(terms, missed_hands=missed, stacks=stacks) == chips

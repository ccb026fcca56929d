"""The odds and the game cannot drift apart. Ranks are in dealing order, with "?" for a hidden card."""

from collections import Counter

import pytest

from blackjack_app.domain.moves import Move, Outcome
from blackjack_app.domain.rules import CASINO, DUEL, PARTY
from blackjack_app.domain.settlement import settle
from blackjack_app.odds import advise, situation_of

from .brute_force import after, move_values, worlds_of
from .stacking import cards_of, casino, shoe_of

MIXED = "A:2 2:1 4:2 6:2 9:2 T:4"
EIGHTS = "3:2 8:4 T:10"
ACES = "A:4 9:6 T:8"
SMALL = "A:2 2:2 3:1 7:2 T:5"
EARLY = {"peek": False, "early_surrender": "any"}
ORIGINAL = {"peek": False, "original_bets_only": True}


def compare(rules, ranks, counts, moves="", seats=1):
    unseen = Counter({cards_of(item[0])[0]: int(item[2:]) for item in counts.split()})
    worlds = worlds_of(rules, ranks, unseen, moves, seats)
    shoe = shoe_of(unseen + Counter(worlds[0].round.shown_cards))
    advice = advise(situation_of(worlds[0].round, 0, shoe))
    assert advice.is_exact
    return advice, worlds


def differences(values, base):
    return {move: value - values[base] for move, value in values.items()}


@pytest.mark.slow_after_first
@pytest.mark.parametrize(
    ("rules", "ranks", "moves"),
    [
        (CASINO, "T T 6 ?", ""),
        (CASINO, "9 A 3 ?", "decline"),
        (CASINO, "A 6 7 ?", ""),
        (CASINO, "2 9 4 ? 7", "hit"),
        (casino(hit_soft_17=True), "T 6 2 ?", ""),
        (casino(hit_soft_17=True), "T A 7 ?", "decline"),
        (casino(double_on="9-11"), "5 7 4 ?", ""),
        (casino(double_on="10-11", surrender=False), "5 8 4 ?", ""),
        (casino(max_hands=1), "8 9 8 ?", ""),
        (casino(peek=False), "6 T 5", ""),
        (casino(peek=False), "T A 3", "decline"),
        (casino(**EARLY), "T A 6", "decline"),
        (casino(peek=False, early_surrender="ten"), "T A 6", "decline"),
        (casino(peek=False, early_surrender="ten"), "T T 4", ""),
        (casino(**ORIGINAL), "6 T 5", ""),
        (casino(**ORIGINAL | EARLY), "T A 3", "decline"),
        (casino(charlie=5), "2 T 4 ?", ""),
        (casino(charlie=5), "A 9 2 ? 2", "hit"),
        (casino(charlie=6), "2 5 3 ? 2 6", "hit hit"),
        (casino(charlie=7, peek=False), "2 T 2 3 A A", "hit hit hit"),
        (casino(charlie=5, **ORIGINAL), "A A 4", "decline"),
        (PARTY, "T 3 T ?", ""),
        (PARTY, "7 7 A ?", ""),
        (PARTY, "A 5 9 ? 5", "hit"),
        (PARTY, "T 5 9 ? 6", "hit"),
        (DUEL, "T 5 ? ?", ""),
        (DUEL, "T 9 ? ?", ""),
    ],
    ids=str,
)
def test_one_hand_is_worth_what_the_game_pays(rules, ranks, moves):
    advice, worlds = compare(rules, ranks, MIXED, moves)

    assert advice.values == pytest.approx(move_values(worlds), abs=1e-12)


def test_two_card_21_in_a_duel_is_an_ordinary_hand():
    advice, worlds = compare(DUEL, "A T ? ?", "A:1 5:2 T:4")

    assert advice.values == pytest.approx(move_values(worlds), abs=1e-12)


@pytest.mark.parametrize(
    ("options", "ranks", "counts", "moves"),
    [
        ({}, "8 7 8 ?", "8:4 T:11", ""),
        ({}, "9 T 9 ?", "A:1 9:3 T:10", ""),
        ({}, "T 6 T ?", "6:7 T:9", ""),
        ({"max_hands": 3}, "8 9 8 ?", EIGHTS, ""),
        ({"max_hands": 2}, "8 6 8 ?", EIGHTS, ""),
        ({"max_hands": 2, "double_after_split": False}, "8 6 8 ?", EIGHTS, ""),
        ({"max_hands": 2, "double_on": "10-11"}, "7 6 7 ?", "2:2 3:1 T:8", ""),
        ({"max_hands": 2, "hit_soft_17": True}, "9 A 9 ?", "6:3 9:2 T:5", "decline"),
        ({"max_hands": 3, "peek": False}, "9 T 9", "A:1 9:3 T:8", ""),
        ({"max_hands": 2, "peek": False}, "8 T 8", "A:1 3:2 T:8", ""),
        ({"max_hands": 2, **ORIGINAL}, "8 T 8", "A:1 3:2 T:8", ""),
        ({"max_hands": 3, **ORIGINAL}, "T A T", "9:5 T:7", "decline"),
        ({"resplit_aces": True, **ORIGINAL}, "A T A", ACES, ""),
        ({"max_hands": 2, "charlie": 5}, "7 T 7 ?", "A:1 2:3 T:8", ""),
        ({"max_hands": 2, "charlie": 5, "hit_split_aces": True}, "A 9 A ?", "A:1 3:2 4:1 T:8", ""),
        ({}, "A T A ?", ACES, ""),
        ({"resplit_aces": True}, "A 8 A ?", ACES, ""),
        ({"resplit_aces": True, "max_hands": 3}, "A A A ?", ACES, "decline"),
        ({"hit_split_aces": True}, "A 6 A ?", "A:1 5:2 T:7", ""),
        ({"hit_split_aces": True, "resplit_aces": True, "max_hands": 3}, "A 9 A ?", "A:2 8:3 T:8", ""),
    ],
    ids=str,
)
def test_a_split_is_worth_what_the_game_pays(options, ranks, counts, moves):
    advice, worlds = compare(casino(**options), ranks, counts, moves)

    assert Move.SPLIT in advice.values
    assert advice.values == pytest.approx(move_values(worlds), abs=1e-12)


@pytest.mark.parametrize(
    ("options", "ranks", "counts", "moves"),
    [
        ({}, "8 7 8 ? 3", "8:3 9:2 T:8", "split"),
        ({}, "8 7 8 ? 8", "8:3 T:10", "split"),
        ({}, "8 9 8 ? 8 8", EIGHTS, "split split"),
        ({}, "8 9 8 ? T 8", EIGHTS, "split stand"),
        ({}, "9 T 9 ? 9 T 9", "A:1 9:2 T:7", "split split stand"),
        ({}, "T 8 T ? T", "7:8 T:6", "split"),
        ({"max_hands": 2}, "8 7 8 ? 8", EIGHTS, "split"),
        ({"max_hands": 3, "peek": False}, "9 T 9 9", "A:1 9:2 T:7", "split"),
        ({"max_hands": 3, **ORIGINAL}, "9 T 9 9", "A:1 9:2 T:7", "split"),
        ({"max_hands": 3, **ORIGINAL}, "9 T 9 T 9", "A:1 9:2 T:7", "split stand"),
        ({"resplit_aces": True}, "A 8 A ? A", ACES, "split"),
        ({"hit_split_aces": True}, "A 9 A ? A", "A:1 8:3 T:6", "split"),
    ],
    ids=str,
)
def test_in_mid_split_moves_differ_by_what_the_whole_seat_gains(options, ranks, counts, moves):
    advice, worlds = compare(casino(**options), ranks, counts, moves)

    expected = differences(move_values(worlds), Move.STAND)
    assert differences(advice.values, Move.STAND) == pytest.approx(expected, abs=1e-12)


def test_in_mid_split_a_value_leaves_out_the_hands_already_played():
    advice, worlds = compare(CASINO, "8 7 8 ? 6 T 8", EIGHTS, "split hit")

    without_the_bust_hand = {move: value + 1 for move, value in move_values(worlds).items()}
    assert advice.values == pytest.approx(without_the_bust_hand, abs=1e-12)


def test_a_hand_that_a_split_has_added_risks_nothing_to_a_natural_that_takes_original_bets_only():
    advice, worlds = compare(casino(**ORIGINAL), "8 T 8 6 T 3", "A:2 9:2 T:5", "split hit")

    without_the_bust_hand = {move: value + 1 for move, value in move_values(worlds).items()}
    assert advice.values == pytest.approx(without_the_bust_hand, abs=1e-12)


def test_a_soft_21_stands_although_one_more_card_would_make_a_charlie():
    advice, worlds = compare(casino(charlie=5), "A 9 2 ? 5", SMALL, "hit")

    assert advice.values == pytest.approx(move_values(worlds), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "ranks"), [(CASINO, "T A 9 ?"), (CASINO, "T A A ?"), (casino(peek=False), "T A 8")], ids=str
)
def test_insurance_is_worth_what_it_adds_to_the_round(rules, ranks):
    advice, worlds = compare(rules, ranks, "7:2 9:2 T:3")

    assert advice.values == pytest.approx(differences(move_values(worlds), Move.DECLINE), abs=1e-12)
    assert advice.ten_in_hole == pytest.approx(3 / 7)
    assert advice.dealer_natural == pytest.approx(3 / 7)


@pytest.mark.parametrize(("rules", "ranks"), [(CASINO, "T 9 T 3 4 ?"), (PARTY, "T 3 9 4 T ?")], ids=str)
def test_cards_that_a_later_seat_will_draw_change_nothing(rules, ranks):
    advice, worlds = compare(rules, ranks, "A:1 5:3 8:2 T:4", seats=2)

    assert advice.values == pytest.approx(move_values(worlds), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "ranks", "moves"),
    [
        (CASINO, "T T 7 ?", ""),
        (CASINO, "9 A 4 ?", "decline"),
        (casino(peek=False), "T T 8", ""),
        (casino(**ORIGINAL), "T T 8", ""),
    ],
    ids=str,
)
def test_the_chances_behind_the_reasons_are_those_of_the_game(rules, ranks, moves):
    advice, worlds = compare(rules, ranks, MIXED, moves)
    stood, doubled = (
        [end for world in worlds for end in after(world, move)] for move in (Move.STAND, Move.DOUBLE)
    )

    def chance(ends, *outcomes):
        return sum(end.chance for end in ends if settle(end.round)[0].hands[0].outcome in outcomes)

    expected = {
        "dealer_bust": sum(end.chance for end in stood if end.round.dealer.is_bust),
        "dealer_natural": sum(end.chance for end in stood if end.round.dealer_has_natural),
        "player_bust": chance(doubled, Outcome.BUST),
        "stand_win": chance(stood, Outcome.WIN),
        "stand_push": chance(stood, Outcome.PUSH),
        "stand_lose": chance(stood, Outcome.LOSE),
        "double_win": chance(doubled, Outcome.WIN),
        "double_push": chance(doubled, Outcome.PUSH),
        "double_lose": chance(doubled, Outcome.LOSE, Outcome.BUST),
    }
    assert {name: getattr(advice, name) for name in expected} == pytest.approx(expected, abs=1e-12)

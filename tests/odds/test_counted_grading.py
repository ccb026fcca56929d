from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from blackjack_app import odds
from blackjack_app.domain.cards import DECK
from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import deal
from blackjack_app.domain.rules import CASINO
from blackjack_app.domain.shoe import Shoe
from blackjack_app.odds import Verdict
from blackjack_app.odds._counted_grading import count_in

NO_SURRENDER = replace(CASINO, surrender=False)


def at_count(hand, up, *, running, unseen, rules=NO_SURRENDER):
    """A Hi-Lo count made of low cards alone, with the other discards in balance."""
    left = dict(zip(range(1, 11), (24,) * 9 + (96,), strict=True))
    for value in (*hand, up):
        left[value] -= 1
    lows, even = [2, 3, 4, 5, 6] * 24, [7, 2, 10, 8, 3, 10, 9, 4, 10, 5, 10, 6, 1] * 24
    situation = odds.Situation(rules, hand, up, tuple(left.values()))
    to_add = running - count_in(situation, HI_LO).running
    gone = lows[:to_add] if to_add > 0 else [10] * -to_add
    rest = sum(left.values()) - len(gone) - unseen
    gone += even[: rest // 13 * 13] + [7, 8, 9, 7, 8, 9, 7, 8, 9, 7, 8, 9][: rest % 13]
    situation = replace(situation, unseen=tuple(count - gone.count(value) for value, count in left.items()))
    count = count_in(situation, HI_LO)
    assert (count.running, count.unseen_cards) == (running, unseen)
    return situation


def graded(situation, move, **options):
    return odds.grade_with_count(situation, move, situation.legal_moves, **{"system": HI_LO, **options})


def test_an_index_play_names_its_count_and_its_index():
    grade = graded(at_count((10, 5), 10, running=15, unseen=156), Move.STAND, is_counter=True)

    assert (grade.verdict, grade.index.count, grade.index.play.index) == (Verdict.INDEX, 5, 4)


def test_it_is_no_mistake_although_the_very_cards_favour_the_chart():
    # The count cannot see that the cards gone leave few tens for the dealer to bust with.
    situation = odds.Situation(NO_SURRENDER, (10, 2), 3, (16, 6, 6, 6, 6, 6, 16, 16, 16, 20))

    assert odds.grade(situation, Move.STAND).verdict is Verdict.MISTAKE
    assert graded(situation, Move.STAND).verdict is Verdict.INDEX


@pytest.mark.parametrize(
    ("running", "unseen", "count"),
    [(8, 110, 4), (8, 117, 4), (15, 195, 4)],
    ids=["by eye only", "midway between two halves", "exactly"],
)
def test_the_decks_left_may_be_taken_exactly_or_to_the_nearest_half(running, unseen, count):
    grade = graded(at_count((10, 5), 10, running=running, unseen=unseen), Move.STAND, is_counter=True)

    assert (grade.verdict, grade.index.count) == (Verdict.INDEX, count)


def test_short_of_the_index_it_is_graded_as_ever():
    situation = at_count((10, 5), 10, running=3, unseen=156)

    assert graded(situation, Move.STAND) == odds.grade(situation, Move.STAND)
    assert graded(situation, Move.STAND).verdict is Verdict.MISTAKE


def test_the_index_is_that_of_the_players_system():
    # Aces left lift a Hi-Lo count, and Hi-Opt I does not count them.
    situation = odds.Situation(CASINO, (9, 9), 1, (23, 8, 10, 10, 10, 10, 12, 12, 12, 40), is_insurance=True)

    assert graded(situation, Move.INSURE).verdict is Verdict.INDEX
    assert graded(situation, Move.INSURE, system=SYSTEMS["hi-opt-1"]).verdict is Verdict.MISTAKE


def test_a_pair_that_is_not_split_may_go_by_the_index_of_its_total():
    index = odds.cell_plays(NO_SURRENDER, HI_LO, odds.parse_cell("hard-10-10"))[0].index

    assert (
        graded(at_count((5, 5), 10, running=3 * index, unseen=156), Move.DOUBLE, is_counter=True).verdict
        is Verdict.INDEX
    )


def test_only_a_chosen_play_can_be_missed():
    situation, indices = at_count((10, 5), 10, running=15, unseen=156), odds.indices(NO_SURRENDER, HI_LO)

    missed = graded(situation, Move.HIT, held_to=indices.best(18))

    assert (missed.verdict, missed.index.play.departure) == (Verdict.MISSED, Move.STAND)
    assert graded(situation, Move.HIT, held_to=indices.best(2)).index is None
    assert graded(situation, Move.HIT).index is None


def test_a_play_is_not_missed_where_judging_by_eye_differs():
    situation = at_count((10, 5), 10, running=8, unseen=110)

    assert graded(situation, Move.HIT, held_to=odds.indices(NO_SURRENDER, HI_LO)).index is None


def test_the_best_move_for_the_very_cards_is_no_missed_play():
    situation = odds.Situation(NO_SURRENDER, (10, 2), 3, (16, 6, 6, 6, 6, 6, 16, 16, 16, 20))

    assert graded(situation, Move.HIT, held_to=odds.indices(NO_SURRENDER, HI_LO)).verdict is Verdict.BEST


def test_a_counter_who_plays_an_index_too_soon_is_told_it():
    grade = graded(at_count((10, 5), 10, running=3, unseen=156), Move.STAND, is_counter=True)

    assert (grade.verdict, grade.index.count, grade.index.play.index) == (Verdict.MISTAKE, 1, 4)


def test_a_game_that_shuffles_for_every_round_is_graded_as_ever():
    situation = at_count((10, 5), 10, running=15, unseen=156, rules=replace(NO_SURRENDER, penetration=0.0))

    assert graded(situation, Move.STAND) == odds.grade(situation, Move.STAND)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules", "shoes"),
    [
        ("hi-lo", CASINO, 12),
        ("ko", replace(CASINO, decks=2, hit_soft_17=True, surrender=False), 20),
        ("halves", replace(CASINO, decks=1, peek=False, surrender=False), 30),
    ],
)
def test_playing_the_indices_through_many_shoes_is_never_a_mistake(name, rules, shoes):
    chance, system, verdicts = Random(name), SYSTEMS[name], Counter()
    indices = odds.indices(rules, system)
    for _ in range(shoes):
        cards, shoe = chance.sample(DECK * rules.decks, 52 * rules.decks) + list(DECK), Shoe.full(rules.decks)
        while True:
            play = deal(rules, [1000] * 2, cards)
            while not play.is_finished:
                situation = odds.situation_of(play, play.waiting_seats[0], shoe)
                # Now exactly, now by eye, and now and then with no money for a double or a split.
                count = chance.choice(count_in(situation, system).readings)
                offered = play.offered_moves(play.waiting_seats[0], chance.choice([None] * 9 + [500]))
                move = indices.move(odds.cell_of(situation, offered), offered, count)
                grade = odds.grade_with_count(
                    situation, move, offered, system=system, held_to=indices, is_counter=True
                )
                verdicts[grade.verdict] += 1
                verdicts["once a mistake"] += grade.verdict is Verdict.INDEX and grade.cost > 0
                play = play.play(move)
            cards, shoe = cards[play.drawn :], shoe.after_round(play.cards, rules.penetration).ready_for(2)
            if shoe.is_full:
                break

    assert (verdicts[Verdict.MISTAKE], verdicts[Verdict.MISSED]) == (0, 0)
    assert verdicts[Verdict.INDEX] > verdicts["once a mistake"] > 0

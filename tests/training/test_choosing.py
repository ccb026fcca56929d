from collections import Counter
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random

import pytest

from blackjack_app import odds
from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.counting import Count
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO, GAMES, PARTY, PRESETS, rules_for
from blackjack_app.strategy.presenters.chart import cell_detail
from blackjack_app.training.drills.queries.choosing import next_hand
from blackjack_app.training.drills.queries.count_questions import TrueCountQuestion
from blackjack_app.training.drills.queries.dealing import hand_in_cell
from blackjack_app.training.drills.queries.mastery import reviewed
from blackjack_app.training.drills.queries.mistakes import Mistake, open_mistakes
from blackjack_app.training.drills.queries.questions import HandQuestion
from blackjack_app.training.drills.services import answer_question
from tests.benchmarks.learner import EarlierDrill, Scheduled, questions_needed
from tests.support.tables import NOON, at_once, bet, move, new_player, solo_table

SECONDS = count(1)


def later():
    return NOON + timedelta(seconds=next(SECONDS))


def answer(player, cell, word, token=None):
    question, now = hand_in_cell(CASINO, odds.parse_cell(cell), Random(0)), later()
    answer_question(player=player, question=question, token=token or f"{now:%H%M%S}", answer=word, now=now)


def mistake(hand, up, *offered, **more):
    cards = (HandState(parse_cards(text)) for text in (hand, up))
    return Mistake(HandQuestion(CASINO, *cards, tuple(map(Move, offered))).facts, **more)


def questions(mistakes=(), rules=CASINO, times=300, memories=None, **options):
    chance = Random(1)
    return [
        next_hand(rules, memories or {}, mistakes, now=NOON, chance=chance, **options) for _ in range(times)
    ]


def cells(*arguments, **options):
    return Counter(str(question.cell) for question in questions(*arguments, **options))


def met(*, is_right, **ago):
    return reviewed(None, is_right=is_right, at=NOON - timedelta(**ago))


def test_a_beginner_is_mostly_asked_what_is_dealt_most():
    kinds = Counter(question.kind for question in questions())

    assert kinds["hard"] > 5 * kinds["soft"]


def test_a_missed_cell_comes_back_with_its_cards_but_not_twice_running():
    mistakes, memories = [mistake("TD 9S", "6C", "hit", "stand")], {"hard-19-6": met(is_right=False, hours=1)}

    again = [each for each in questions(mistakes, memories=memories) if each.topic == "hard-19-6"]

    assert len(again) > 180
    assert {str(each.hand) for each in again} == {"TD 9S"}
    assert cells(mistakes, memories=memories, last_cell="hard-19-6")["hard-19-6"] == 0


def test_a_known_cell_rests_until_it_is_due():
    fresh, stale = ({"soft-18-9": met(is_right=True, days=days)} for days in (1, 30))

    assert cells(memories=fresh)["soft-18-9"] == 0
    assert cells(memories=stale)["soft-18-9"] > 180


def test_of_two_due_cells_the_costlier_comes_first():
    asked = cells(memories=dict.fromkeys(("hard-13-10", "pair-4-5"), met(is_right=False, days=1)))

    assert asked["hard-13-10"] > 20 * (asked["pair-4-5"] + 1)


def test_a_learner_who_forgets_needs_fewer_questions_than_with_the_earlier_drill():
    (scheduled,), (earlier,) = (
        questions_needed(drill(), 0, targets=(0.9,)) for drill in (Scheduled, EarlierDrill)
    )

    assert scheduled < earlier


def test_a_mistake_that_these_rules_cannot_pose_is_passed_over():
    pair = mistake("8D 8S", "6C", "hit", "stand", "split", is_fresh=True)
    aces = mistake("AD AD AS AH AC", "6C", "hit", "stand", is_fresh=True)

    asked = questions([pair, aces], rules_for("casino", {"decks": 1, "max_hands": 1}), times=20)

    assert not any(question.is_repeat for question in asked)


@pytest.mark.slow
def test_a_real_mistake_comes_first_with_its_own_cards_until_it_is_drilled(db):
    code = solo_table(player := new_player())
    bet(code, player, "2 T 3 7 4", now=later())
    move(code, player, "hit stand")

    asked = questions(open_mistakes(player, CASINO), times=20)
    assert {(str(each.cell), len(each.hand.cards), each.offered) for each in asked} == {
        ("hard-9-10", 3, ("hit", "stand"))
    }
    assert open_mistakes(player, PARTY) == open_mistakes(new_player("bom"), CASINO) == []

    answer_question(player=player, question=asked[0], token="first", answer="hit", now=later())
    assert [each.is_fresh for each in open_mistakes(player, CASINO)] == [False]


def test_a_two_card_hand_of_the_same_total_neither_replaces_nor_clears_a_real_mistake(db):
    code = solo_table(player := new_player())
    bet(code, player, "T T 2 7 3", now=later())
    move(code, player, "hit stand")

    for word in ("hit", "surrender", "surrender"):
        answer(player, "hard-15-10", word)

    (still_open,) = open_mistakes(player, CASINO)
    assert (len(still_open.facts["hand"].split()), still_open.is_fresh) == (3, True)


def test_a_drill_mistake_is_open_until_two_right_answers_in_a_row(db):
    player, still_open = new_player(), []
    for word in ("stand", "hit", "stand", "hit", "hit"):
        answer(player, "hard-5-2", word)
        still_open.append(len(open_mistakes(player, CASINO)))

    assert still_open == [1, 1, 1, 1, 0]


def test_answers_at_once_count_once_each(transactional_db):
    player = new_player()

    at_once([partial(answer, player, "hard-5-2", "hit", token) for token in "aaabbb"])

    assert sorted(player.drill_answers.values_list("streak", flat=True)) == [1, 2]


@pytest.mark.parametrize(
    ("running", "cards", "right"), [(7, 104, [3, 4]), (-7, 156, [-3, -2]), (1, 286, [0])]
)
def test_the_true_count_is_rounded_down_or_to_the_nearest(running, cards, right):
    question = TrueCountQuestion(Count(running, cards))

    assert [guess for guess in range(-9, 10) if question.accepts(str(guess))] == right


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*GAMES.values(), PRESETS["european"]], ids=lambda rules: rules.game)
def test_every_cell_can_be_opened_and_drilled_and_takes_the_charts_move(rules):
    for each in (each for row in odds.chart(rules).rows for each in row.cells):
        question = hand_in_cell(rules, each.cell, Random(2))

        assert (question.cell, question.accepts(each.best)) == (each.cell, True)
        assert cell_detail(rules, each.cell).play.best is each.best

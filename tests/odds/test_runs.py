"""The rules to remember are read back from their English sentences, as a learner would read them."""

import re
from random import Random

import pytest

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO, GAMES, PRESETS, rules_for
from blackjack_app.strategy.text.coach import up_text
from blackjack_app.strategy.text.rules_of_thumb import cell_rule_text, run_text
from blackjack_app.training.course.presenters.lessons import Classroom
from blackjack_app.training.course.presenters.syllabus import PLANS
from tests.support.options import random_rules

UPS = [*range(2, 11), 1]
SENTENCE = re.compile(
    r"(?:with (\d) cards: )?(?:always )?(hit|stand on|double|split|surrender) (hard |soft )?(.+?)"
    r"(?: against (.+?))?(?:, unless .*)?\."
)


def drawn_rules(seed):
    chance = Random(seed)
    return random_rules(chance, decks=chance.choice((1, 2, 8)))


RULE_SETS = [*GAMES.values(), *PRESETS.values(), rules_for("casino", {"decks": 1, "hit_soft_17": True})]
RULE_SETS += map(drawn_rules, range(8))


def values_in(text, order):
    values = []
    for part in re.split(", | or ", text):
        ends = [order.index(1 if end[0] == "a" else int(end.split("-")[0])) for end in part.split(" to ")]
        values += order[ends[0] : ends[-1] + 1]
    return values


def read(sentence):
    cards, move, kind, totals, ups = SENTENCE.match(sentence.lower()).groups()
    against = values_in(ups, UPS) if ups else [*UPS, None]
    totals = values_in(totals, list(range(22)))
    return Move(move.split()[0]), (kind or "pair").strip(), totals, against, int(cards or 0)


def readings_of(cell):
    """A learner may see 8-8 as a pair or as hard 16."""
    if cell.kind is not odds.Kind.PAIR:
        return [(cell.kind, cell.total)]
    return [(cell.kind, cell.total), ("soft", 12) if cell.total == 1 else ("hard", cell.total * 2)]


def fits(sentence, cell, cards=2):
    _move, kind, totals, ups, length = sentence
    is_named = any(kind == seen and total in totals for seen, total in readings_of(cell))
    return is_named and cell.up in ups and length in (0, cards)


def by_the_sentences(sentences, cell, allowed, cards=2):
    """The first that fits and is allowed."""
    return next(each[0] for each in sentences if each[0] in allowed and fits(each, cell, cards))


@pytest.mark.slow_after_first
@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_sentences_give_back_the_chart(rules):
    sentences = [read(run_text(run)) for run in odds.runs(rules) if run.move]

    for each in (each for row in odds.chart(rules).rows for each in row.cells):
        choices = [set(each.values)]
        if each.cell.kind is not odds.Kind.PAIR:
            choices.append({Move.HIT, Move.STAND})
        for allowed in choices:
            best = odds.best_of(each.values, allowed)
            assert by_the_sentences(sentences, each.cell, allowed) is best, each.cell
            assert odds.runs_at(rules, each.cell, allowed)[-1].move is best, each.cell
    for (cards, cell), move in odds.chart(rules).long_hands.items():
        assert by_the_sentences(sentences, cell, {Move.HIT, Move.STAND}, cards) is move, cell
    assert sum(not cards for *_rest, cards in sentences) <= 36


@pytest.mark.parametrize("rules", [each for each in RULE_SETS if each.game == "casino"], ids=str)
def test_a_lessons_sentence_holds_for_every_hand_that_it_names_or_owns_to_its_exception(rules):
    rooms = {
        plan: Classroom(rules, plan.taught, lambda _rules: 0.0) for plan in PLANS.values() if plan.asks_about
    }
    said = [
        point
        for plan, room in rooms.items()
        for step in plan.steps(room)
        for point in getattr(step, "points", ())
        if not step.text.startswith("For now")
    ]
    cells = [each for row in odds.chart(rules).rows for each in row.cells]

    for text in (text for text in said if not text.startswith(("For now", "With "))):
        sentence = read(text)
        for each in (each for each in cells if sentence[0] in each.values and fits(sentence, each.cell)):
            best, pair = odds.best_of(each.values), up_text(each.cell.total)
            is_excepted = each.cell.kind == "pair" and f"{pair}-{pair}" in text.partition(". For")[2]
            assert best is sentence[0] or is_excepted or best in text.partition("unless")[2], (
                text,
                each.cell,
            )
    assert len(said) > 10


def test_a_charlie_has_rows_for_long_hands():
    rules = rules_for("casino", {"charlie": 5})

    assert odds.chart_move(odds.ask(rules, "2 3 4 5", "6")) is Move.HIT
    assert odds.chart_move(odds.ask(rules, "T 4", "6")) is Move.STAND
    assert odds.chart(CASINO).long_hands == {}


@pytest.mark.parametrize(
    ("cell", "offered", "text"),
    [
        ("hard-14-3", CASINO.moves, "Stand on hard 13 to 16 against 2 to 6."),
        ("hard-12-2", CASINO.moves, "Hit hard 12 against 2, 3 or 7 to A."),
        ("hard-16-7", CASINO.moves, "Hit hard 13 to 16 against 7 to A, unless you surrender."),
        ("hard-16-10", (Move.HIT, Move.STAND), "Hit hard 13 to 16 against 7 to A."),
        ("hard-9-10", CASINO.moves, "Double hard 9 against 3 to 6. Otherwise hit."),
        ("pair-5-6", CASINO.moves, "Never split 5-5 or 10-10. Double hard 10 against 2 to 9."),
    ],
)
def test_a_decision_has_the_rule_for_the_moves_on_offer(cell, offered, text):
    odds.chart(CASINO)

    assert cell_rule_text(CASINO, odds.parse_cell(cell), offered) == text


def test_a_rule_is_given_without_solving_the_game():
    rules = rules_for("casino", {"decks": 7, "double_on": "10-11", "max_hands": 3, "hit_split_aces": True})

    text = cell_rule_text(rules, odds.parse_cell("hard-14-3"), rules.moves)

    assert (text, odds.is_solved(rules)) == ("Stand on hard 14 against 3.", False)


def test_every_round_without_a_blackjack_starts_in_some_cell():
    one = 2 * (24 / 312) * (96 / 311)
    both = one * 2 * (23 / 310) * (95 / 309)

    dealt = sum(share.dealt for share in odds.cell_shares(CASINO).values())

    assert dealt == pytest.approx(1 - 2 * one + both, abs=1e-3)


def test_an_error_costs_by_how_often_its_cell_is_met():
    shares = {str(cell): share for cell, share in odds.cell_shares(CASINO).items()}

    assert shares["hard-13-10"].cost_of(Move.HIT) == 0
    assert shares["hard-13-10"].cost_of(Move.STAND) > 10 * shares["pair-4-5"].cost_of(Move.HIT) > 0
    assert shares["hard-20-10"].dealt == 0 < shares["hard-20-10"].drawn_to

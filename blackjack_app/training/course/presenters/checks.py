"""Drawing the questions of a check, and what the errors of a final test cost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.models import DrillAnswer
from blackjack_app.strategy.queries.grades import INSURANCE
from blackjack_app.training.course.queries import Lesson
from blackjack_app.training.drills.queries.dealing import hand_about, hand_in_cell, with_grades
from blackjack_app.training.drills.queries.questions import HandQuestion, Question, QuizQuestion

from .quizzes import QUIZZES
from .syllabus import PLANS, Plan

CHECK_LENGTH = 5


def choose_check(lesson: Lesson, rules: Rules, chance: Random) -> list[Question]:
    if lesson is Lesson.FINAL:
        return list(_final_test(rules, chance))
    plan = PLANS[lesson]
    quizzes = [_shuffled(name, chance) for name in plan.quizzes]
    return [*quizzes, *_hands(plan, rules, CHECK_LENGTH - len(quizzes), chance)]


def cost_of_errors(rules: Rules, answers: Sequence[DrillAnswer]) -> float:
    """What a final test's errors would give up in a round, per unit of the bet.

    Each hand stands for all the cells of its rule. It was drawn as often as it is dealt, so this is unbiased.
    """
    stands_for = {share.cell: (share, group) for group in _by_rule(rules) for share in group}
    cost = 0.0
    for answer in (answer for answer in answers if not answer.is_right):
        if (cell := HandQuestion.from_facts(answer.question).cell) is None:
            cost += odds.ACE_UP_CHANCE * odds.insurance_cost(rules)
            continue
        share, group = stands_for[cell]
        cost += share.cost_of(Move(answer.answer)) * sum(each.dealt for each in group) / share.dealt
    return cost


def _shuffled(name: str, chance: Random) -> QuizQuestion:
    count = len(QUIZZES[name].choices)
    return QuizQuestion(name, tuple(chance.sample(range(count), count)))


def _hands(plan: Plan, rules: Rules, count: int, chance: Random) -> Iterator[HandQuestion]:
    """The moves take turns to be right, so that no one button passes. The plainest hand comes first."""
    if plan.asks_about is None:
        return
    by_move = defaultdict(list)
    for share in odds.cell_shares(rules).values():
        if (
            share.dealt
            and plan.asks_about(share.cell)
            and (best := odds.best_of(share.values)) in plan.taught
        ):
            by_move[best].append(share)
    groups = chance.sample(list(by_move.values()), len(by_move))
    drawn = islice((_take(group, chance) for group in cycle(groups) if group), count)
    for share in sorted(drawn, key=lambda share: -share.lead):
        question = hand_in_cell(rules, share.cell, chance)
        offered = tuple(move for move in question.offered if move in plan.taught)
        yield with_grades(replace(question, offered=offered))


def _final_test(rules: Rules, chance: Random) -> Iterator[HandQuestion]:
    drawn = [_take(group, chance) for group in _by_rule(rules)]
    for share in sorted(drawn, key=lambda share: -share.lead):
        yield with_grades(hand_in_cell(rules, share.cell, chance))
    yield with_grades(hand_about(rules, INSURANCE, chance))


def _by_rule(rules: Rules) -> list[list[odds.CellShare]]:
    groups = defaultdict(list)
    for share in odds.cell_shares(rules).values():
        if share.dealt:
            groups[odds.runs_at(rules, share.cell, tuple(share.values))[0]].append(share)
    return list(groups.values())


def _take(shares: list[odds.CellShare], chance: Random) -> odds.CellShare:
    """Remove and return one, as often as it is dealt."""
    (place,) = chance.choices(range(len(shares)), [share.dealt for share in shares])
    return shares.pop(place)

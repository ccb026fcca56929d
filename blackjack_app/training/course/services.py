"""The checks that end the lessons."""

from collections.abc import Sequence
from datetime import datetime

from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.rules import Rules
from blackjack_app.models import LessonCheck, Player
from blackjack_app.training.drills.queries.questions import Question
from blackjack_app.training.drills.services import answer_in_set

from .queries import Lesson, latest_check, pass_mark, questions_of_check


def start_check(
    *, player: Player, lesson: Lesson, rules: Rules, questions: Sequence[Question], now: datetime
) -> LessonCheck:
    """An unfinished try under the same rules is taken up again, so a second tab loses nothing."""
    stored = [(question.drill, question.facts) for question in questions]
    with write_transaction():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        latest = latest_check(player, lesson)
        if latest and latest.finished_at is None and latest.rules == rules:
            return latest
        return player.lesson_checks.create(
            lesson=lesson, options=rules.options, questions=stored, started_at=now
        )


def answer_check(*, check: LessonCheck, number: int, answer: str, now: datetime) -> None:
    question_set = questions_of_check(check)
    with write_transaction():
        answers = answer_in_set(check.player, question_set, number, answer, now)
        if len(answers) == len(question_set.questions):
            is_passed = sum(each.is_right for each in answers) >= pass_mark(check)
            unfinished = LessonCheck.objects.filter(pk=check.pk, finished_at=None)
            unfinished.update(finished_at=now, is_passed=is_passed)

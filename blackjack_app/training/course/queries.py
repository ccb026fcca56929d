"""The lessons, and how far a player has come in them."""

from dataclasses import dataclass

from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO, Game, Rules, rules_for
from blackjack_app.models import LessonCheck, Player
from blackjack_app.training.drills.queries.questions import QuestionSet, read_question

Lesson = LessonCheck.Lesson

_PASS_PERCENT = 80
_FINAL_PASS_PERCENT = 90


@dataclass(frozen=True, slots=True)
class CourseProgress:
    passed: frozenset[str] = frozenset()
    rules: Rules | None = None
    """Those of the latest check; `None` before the first."""

    def next_lesson(self, rules: Rules | None = None) -> Lesson | None:
        """The first that is not passed. Passing the final test ends the course."""
        lessons = [] if Lesson.FINAL in self.passed else lessons_for(rules or self.rules or CASINO)
        return next((lesson for lesson in lessons if lesson not in self.passed), None)


def lessons_for(rules: Rules) -> list[Lesson]:
    return [lesson for lesson in Lesson if lesson is not Lesson.PAIRS or Move.SPLIT in rules.moves]


def course_progress(player: Player | None) -> CourseProgress:
    if player is None:
        return CourseProgress()
    checks = list(player.lesson_checks.order_by("id").values_list("lesson", "is_passed", "options"))
    passed = frozenset(lesson for lesson, is_passed, _options in checks if is_passed)
    return CourseProgress(passed, rules_for(Game.CASINO, checks[-1][2]) if checks else None)


def latest_check(player: Player | None, lesson: Lesson) -> LessonCheck | None:
    return player.lesson_checks.filter(lesson=lesson).order_by("-id").first() if player else None


def questions_of_check(check: LessonCheck) -> QuestionSet:
    return QuestionSet(f"check-{check.pk}", tuple(read_question(*stored) for stored in check.questions))


def pass_mark(check: LessonCheck) -> int:
    """The right answers that it takes."""
    percent = _FINAL_PASS_PERCENT if check.lesson == Lesson.FINAL else _PASS_PERCENT
    return len(check.questions) * percent // 100

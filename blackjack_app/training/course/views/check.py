"""A lesson's check. A POST starts it or answers; a GET shows a verdict, the next question or the result."""

from random import SystemRandom
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackjack_app.core.http import read_number
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import DrillAnswer, LessonCheck
from blackjack_app.strategy.services import calculations
from blackjack_app.strategy.text.rules import rules_query
from blackjack_app.strategy.views.rendering import show
from blackjack_app.training.course import services
from blackjack_app.training.course.forms import course_rules, lesson_named, rules_form
from blackjack_app.training.course.presenters.checks import choose_check, cost_of_errors
from blackjack_app.training.course.presenters.steps import LESSON_BET
from blackjack_app.training.course.presenters.syllabus import PLANS
from blackjack_app.training.course.queries import (
    Lesson,
    course_progress,
    latest_check,
    lessons_for,
    pass_mark,
    questions_of_check,
)
from blackjack_app.training.drills.views.serving import posted_answer, question_context
from blackjack_app.training.errors import TrainingError

_TEMPLATE = "learn/check.html"
_HANDS_COSTED = 100


@request_pool(ODDS)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def check_page(request: VisitorRequest, lesson: str) -> HttpResponse:
    named = lesson_named(lesson)
    check = latest_check(request.visitor.player, named)
    try:
        if "start" in request.POST:
            return _start(request, named)
        if check is None:
            return redirect("lesson", named)
        return _answer(request, check) if request.method == "POST" else _show(request, check)
    except RefusalError as refusal:
        context = {"lesson": named, **(_standing(request, check) if check and not check.finished_at else {})}
        return show(request, _TEMPLATE, _TEMPLATE, context, refusal)


def _start(request: VisitorRequest, lesson: Lesson) -> HttpResponse:
    form = rules_form(request)
    if not form.is_valid() or lesson not in lessons_for(rules := course_rules(form.rules)):
        return redirect(f"{reverse('learn')}?{request.GET.urlencode()}")
    if lesson is Lesson.FINAL or PLANS[lesson].asks_about:
        calculations.solve_chart(rules=rules, **rate_limit_key(request))
    calculations.admit_hand(rules=rules, **rate_limit_key(request))
    player, questions = request.visitor.ensure_player(), choose_check(lesson, rules, SystemRandom())
    services.start_check(player=player, lesson=lesson, rules=rules, questions=questions, now=timezone.now())
    return redirect(request.path)


def _answer(request: VisitorRequest, check: LessonCheck) -> HttpResponse:
    if read_number(request.POST, "check") != check.pk:
        raise RefusalError(TrainingError.CHECK_REPLACED)
    number, answer = posted_answer(request, questions_of_check(check))
    services.answer_check(check=check, number=number, answer=answer, now=timezone.now())
    return redirect(f"{request.path}?answered={number}")


def _show(request: VisitorRequest, check: LessonCheck) -> HttpResponse:
    return show(request, _TEMPLATE, _TEMPLATE, {"lesson": Lesson(check.lesson), **_standing(request, check)})


def _standing(request: VisitorRequest, check: LessonCheck) -> dict[str, Any]:
    question_set, taught = questions_of_check(check), PLANS[Lesson(check.lesson)].taught
    answers = question_set.answers_of(check.player)
    context = {"check": check, "query": rules_query(check.rules), "url": request.path}
    if 1 <= (number := read_number(request.GET, "answered") or 0) <= len(answers):
        return context | question_context(question_set, number, answers[number - 1], taught)
    if len(answers) < len(question_set.questions):
        return context | question_context(question_set, len(answers) + 1, None, taught)
    return context | _result(request, check, answers)


def _result(request: VisitorRequest, check: LessonCheck, answers: list[DrillAnswer]) -> dict[str, Any]:
    lessons, progress = lessons_for(check.rules), course_progress(check.player)
    later = lessons[lessons.index(Lesson(check.lesson)) + 1 :]
    result = {
        "is_over": True,
        "right": sum(answer.is_right for answer in answers),
        "number": len(answers),
        "length": len(answers),
        "pass_mark": pass_mark(check),
        "next_lesson": next((lesson for lesson in later if lesson not in progress.passed), None),
    }
    if check.lesson != Lesson.FINAL:
        return result
    calculations.solve_chart(rules=check.rules, **rate_limit_key(request))
    cost = int(round(cost_of_errors(check.rules, answers) * _HANDS_COSTED * LESSON_BET, -2))
    return {**result, "is_final": True, "cost": cost, "bet": LESSON_BET}

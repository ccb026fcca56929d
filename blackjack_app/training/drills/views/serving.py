"""What all drills share. A GET asks a question or shows an answered one; a POST answers."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackjack_app.core.http import read_number
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.models import DrillAnswer
from blackjack_app.strategy.services import calculations
from blackjack_app.strategy.views.rendering import show
from blackjack_app.training.counting.presenters import DRILL_ROUTES, counting_track
from blackjack_app.training.course.presenters.quizzes import QUIZZES
from blackjack_app.training.drills import services
from blackjack_app.training.drills.forms import keys_of, read_answer, read_time, seal, unseal
from blackjack_app.training.drills.presenters import tabs_for
from blackjack_app.training.drills.queries.choosing import progress_of
from blackjack_app.training.drills.queries.questions import (
    HandQuestion,
    IndexQuestion,
    Question,
    QuestionSet,
    QuizQuestion,
    read_question,
)
from blackjack_app.training.errors import TrainingError

CHANCE = SystemRandom()

_View = Callable[[VisitorRequest], HttpResponse]


@dataclass(frozen=True, slots=True)
class Page:
    drill: str
    url: str
    """Where a new question is asked."""
    new_question: Callable[[], Question]
    context: dict[str, Any] = field(default_factory=dict)
    kind: str = ""
    """That of its questions, if they all have one."""


def drill_view(view: _View) -> _View:
    return request_pool(ODDS)(never_cache(require_http_methods(["GET", "HEAD", "POST"])(view)))


def serve(request: VisitorRequest, page: Page) -> HttpResponse:
    if request.method == "POST":
        return redirect(page.url) if "next" in request.POST else _answer(request, page)
    try:
        if answered := _answered(request, page):
            return _show(request, page, _result(request, answered))
        return _show(request, page, _posed(page.new_question()))
    except RefusalError as refusal:
        return _show(request, page, {}, refusal)


def _answer(request: VisitorRequest, page: Page) -> HttpResponse:
    posed: dict[str, Any] = {}
    try:
        token, question = unseal(page.drill, request.POST.get("question", ""))
        posed = {
            **_posed(question, token),
            "typed": request.POST.get("count", ""),
            "timed": request.POST.get("milliseconds", ""),
        }
        answer = read_answer(question, request.POST)
        if isinstance(question, HandQuestion):
            calculations.admit_hand(rules=question.rules, **rate_limit_key(request))
        player = request.visitor.ensure_player()
    except RefusalError as refusal:
        return _show(request, page, posed, refusal)
    now = timezone.now()
    taken = read_time(question, request.POST, now)
    services.answer_question(
        player=player, question=question, token=token, answer=answer, now=now, milliseconds=taken
    )
    return redirect(f"{page.url}{'&' if '?' in page.url else '?'}answered={token}")


def _answered(request: VisitorRequest, page: Page) -> DrillAnswer | None:
    player, token = request.visitor.player, request.GET.get("answered", "")
    if player is None or not token.isalnum():
        return None
    return player.drill_answers.filter(drill=page.drill, token=token).first()


def _posed(question: Question, token: str | None = None) -> dict[str, Any]:
    return {"question": question, "sealed": seal(question, token)}


def _result(request: VisitorRequest, answered: DrillAnswer) -> dict[str, Any]:
    question = read_question(answered.drill, answered.question)
    result = {"question": question, "answered": answered}
    if not isinstance(question, HandQuestion):
        return result
    calculations.admit_hand(rules=question.rules, **rate_limit_key(request))
    return {**result, "assessed": question.assessed(answered.answer)}


def _show(
    request: VisitorRequest, page: Page, facts: dict[str, Any], refusal: RefusalError | None = None
) -> HttpResponse:
    player = request.visitor.player
    # The system may have been changed in another tab since the question was asked.
    progress = progress_of(player, page.drill, facts["answered"].kind if "answered" in facts else page.kind)
    context = {**page.context, **facts, "drill": page.drill, "drill_url": page.url, "progress": progress}
    question = facts.get("question")
    if isinstance(hand := question.posed if isinstance(question, IndexQuestion) else question, HandQuestion):
        moves = hand.offered if hand.is_insurance else hand.rules.moves
        context |= {"keys": keys_of(moves), "offered": hand.offered}
    if page.drill in DRILL_ROUTES:
        track = counting_track(player, context.get("system"), context.get("rules"))
        context |= {"step": track.step_named(page.drill), "next_step": track.next_step}
    return show_drill(request, context, refusal)


def show_drill(
    request: VisitorRequest, context: dict[str, Any], refusal: RefusalError | None = None
) -> HttpResponse:
    player, query = request.visitor.player, context["form"].link_query if "form" in context else ""
    tabs = tabs_for(context["drill"], query=query, is_counter=player is not None and player.is_counter)
    return show(request, "practice/page.html", "practice/_drill.html", {**context, "tabs": tabs}, refusal)


def question_context(
    question_set: QuestionSet,
    number: int,
    answered: DrillAnswer | None = None,
    taught: Collection[Move] = tuple(Move),
) -> dict[str, Any]:
    question = question_set.questions[number - 1]
    context = {
        "question": question,
        "answered": answered,
        "number": number,
        "length": len(question_set.questions),
    }
    if isinstance(question, QuizQuestion):
        quiz = QUIZZES[question.name]
        return {**context, "quiz": quiz, "choices": [quiz.choices[place] for place in question.order]}
    assert isinstance(question, HandQuestion)
    moves = question.offered if question.is_insurance else question.rules.moves
    assessed = question.assessed(answered.answer) if answered else None
    return {**context, "keys": keys_of(move for move in moves if move in taught), "assessed": assessed}


def posted_answer(request: HttpRequest, question_set: QuestionSet) -> tuple[int, str]:
    """The number of the question that a form answers, and the answer."""
    number = read_number(request.POST, "number") or 0
    if not 1 <= number <= len(question_set.questions):
        raise RefusalError(TrainingError.QUESTION_NOT_REACHED)
    return number, read_answer(question_set.questions[number - 1], request.POST)

"""What all drills share. A GET asks a question or shows an answered one; a POST answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import DrillAnswer
from blackjack_app.pages.common.rationing import asker, show
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.selectors.questions import HandQuestion, IndexQuestion, Question, read_question
from blackjack_app.services import calculations, drills
from blackjack_app.wording.counting_track import DRILL_ROUTES, counting_track

from .choosing import progress_of
from .forms import keys_of, read_answer, read_time, seal, unseal
from .tabs import tabs_for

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
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))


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
            calculations.admit_hand(rules=question.rules, **asker(request))
        player = request.visitor.ensure_player()
    except RefusalError as refusal:
        return _show(request, page, posed, refusal)
    now = timezone.now()
    taken = read_time(question, request.POST, now)
    drills.answer_question(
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
    calculations.admit_hand(rules=question.rules, **asker(request))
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
    tabs = tabs_for(context["drill"], query=context["form"].menu_query if "form" in context else "")
    return show(request, "practice/page.html", "practice/_drill.html", {**context, "tabs": tabs}, refusal)

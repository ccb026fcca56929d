"""The drills. A GET asks a question or shows an answered one; a POST answers."""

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
from blackjack_app.domain.rules import CASINO, Rules
from blackjack_app.models import DrillAnswer
from blackjack_app.pages.common.rationing import asker, show
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.pages.strategy.forms import AddressRulesForm
from blackjack_app.selectors.dealing import hand_about
from blackjack_app.selectors.mastery import memories_of
from blackjack_app.selectors.my_casino import kept_rules
from blackjack_app.selectors.questions import (
    HandQuestion,
    Question,
    RunningCountQuestion,
    TrueCountQuestion,
    read_question,
)
from blackjack_app.services import calculations, drills
from blackjack_app.wording.addresses import rules_query
from blackjack_app.wording.drill_links import posed_question

from .choosing import next_hand, progress_of
from .forms import keys_of, read_answer, seal, unseal
from .mistakes import open_mistakes, rules_last_played

_METHODS = ["GET", "HEAD", "POST"]
_CHANCE = SystemRandom()


@dataclass(frozen=True, slots=True)
class _Page:
    drill: str
    url: str
    """Where a new question is asked."""
    new_question: Callable[[], Question]
    context: dict[str, Any] = field(default_factory=dict)


@never_cache
@require_http_methods(_METHODS)
def strategy_drill(request: VisitorRequest) -> HttpResponse:
    # A link to a cell means the same to everyone, so it does not depend on the last table.
    player = request.visitor.player
    usual = CASINO if "cell" in request.GET else kept_rules(player) or rules_last_played(player)
    form = AddressRulesForm(request.GET, rules=usual)
    if not form.is_valid():
        context = {"form": form, "drill": HandQuestion.drill}
        return show(request, "practice/page.html", "practice/_drill.html", context)
    rules, query = form.rules, rules_query(form.rules)
    context = {"form": form, "rules": rules, "query": query}
    page = _Page(HandQuestion.drill, f"{request.path}?{query}", lambda: _new_hand(request, rules), context)
    return _serve(request, page)


@never_cache
@require_http_methods(_METHODS)
def running_count_drill(request: VisitorRequest) -> HttpResponse:
    kind = RunningCountQuestion
    return _serve(request, _Page(kind.drill, request.path, lambda: kind.drawn(_CHANCE)))


@never_cache
@require_http_methods(_METHODS)
def true_count_drill(request: VisitorRequest) -> HttpResponse:
    kind = TrueCountQuestion
    return _serve(request, _Page(kind.drill, request.path, lambda: kind.drawn(_CHANCE)))


def _new_hand(request: VisitorRequest, rules: Rules) -> HandQuestion:
    calculations.admit_hand(rules=rules, **asker(request))
    if posed := request.GET.get("pose"):
        return posed_question(posed)
    if topic := request.GET.get("cell"):
        return hand_about(rules, topic, _CHANCE)
    player = request.visitor.player
    calculations.solve_chart(rules=rules, **asker(request))
    mistakes = open_mistakes(player, rules) if player else []
    last_cell = progress_of(player, HandQuestion.drill).last_cell
    memories = memories_of(player, rules.game)
    return next_hand(rules, memories, mistakes, last_cell=last_cell, now=timezone.now(), chance=_CHANCE)


def _serve(request: VisitorRequest, page: _Page) -> HttpResponse:
    if request.method == "POST":
        return redirect(page.url) if "next" in request.POST else _answer(request, page)
    try:
        if answered := _answered(request, page):
            return _show(request, page, _result(request, answered))
        return _show(request, page, _posed(page.new_question()))
    except RefusalError as refusal:
        return _show(request, page, {}, refusal)


def _answer(request: VisitorRequest, page: _Page) -> HttpResponse:
    posed: dict[str, Any] = {}
    try:
        token, question = unseal(page.drill, request.POST.get("question", ""))
        posed = {**_posed(question, token), "typed": request.POST.get("count", "")}
        answer = read_answer(question, request.POST)
        if isinstance(question, HandQuestion):
            calculations.admit_hand(rules=question.rules, **asker(request))
        player = request.visitor.ensure_player()
    except RefusalError as refusal:
        return _show(request, page, posed, refusal)
    drills.answer_question(player=player, question=question, token=token, answer=answer, now=timezone.now())
    return redirect(f"{page.url}{'&' if '?' in page.url else '?'}answered={token}")


def _answered(request: VisitorRequest, page: _Page) -> DrillAnswer | None:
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
    request: VisitorRequest, page: _Page, facts: dict[str, Any], refusal: RefusalError | None = None
) -> HttpResponse:
    progress = progress_of(request.visitor.player, page.drill)
    context = {**page.context, **facts, "drill": page.drill, "drill_url": page.url, "progress": progress}
    if isinstance(question := facts.get("question"), HandQuestion):
        context["keys"] = keys_of(question.offered if question.is_insurance else question.rules.moves)
    return show(request, "practice/page.html", "practice/_drill.html", context, refusal)

"""The daily hands. A form names its day and its hand, so a late or repeated one answers nothing else."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from blackjack_app.core.errors import explain
from blackjack_app.core.http import is_htmx
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import DailyHands, DrillAnswer
from blackjack_app.strategy.queries.my_casino import kept_rules
from blackjack_app.strategy.views.rendering import show
from blackjack_app.training.course.presenters.next_step import next_step
from blackjack_app.training.course.presenters.syllabus import lesson_needed
from blackjack_app.training.course.queries import course_progress
from blackjack_app.training.drills.views.serving import posted_answer, question_context
from blackjack_app.training.errors import TrainingError

from .presenters import result_to_share, review_of
from .queries import (
    DAILY_BET,
    ONE_DAY,
    board_of,
    day_of,
    day_to_finish,
    days_at,
    is_in_time,
    next_hands_at,
    questions_of_day,
    streak_of,
)
from .services import answer_daily, hands_of_day, set_listed

DAYS_LISTED = 7
_TEMPLATE = "learn/daily.html"


@request_pool(ODDS)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: VisitorRequest, day: str = "") -> HttpResponse:
    # The form posts to its day's own URL. One that is sent to today's still says which day it showed.
    if request.method != "POST" and _is_played_further_east(day):
        messages.info(
            request,
            _("That link is from a time zone where it is already tomorrow. These are your hands for today."),
        )
        return redirect("daily")
    hands = _hands_named(day or request.POST.get("day", ""))
    if request.method != "POST":
        return _show(request, hands)
    try:
        number, answer = posted_answer(request, questions_of_day(hands))
        player = request.visitor.ensure_player()
        answer_daily(player=player, hands=hands, number=number, answer=answer, now=timezone.now())
    except RefusalError as refusal:
        return _show(request, hands, refusal)
    return redirect(_url(hands.day))


@request_pool(ODDS)
@require_POST
def board(request: VisitorRequest, day: str) -> HttpResponse:
    hands, player = _hands_named(day), request.visitor.player
    try:
        if player is None:
            raise RefusalError(TrainingError.NO_RESULT)
        set_listed(player=player, hands=hands, is_listed=request.POST.get("listed") == "true")
    except RefusalError as refusal:
        messages.error(request, explain(refusal))
    return redirect(f"{_url(hands.day)}#board")


def _today() -> date:
    return day_of(timezone.now())


def _is_played_further_east(day: str) -> bool:
    latest = max(days_at(timezone.now()))
    is_ahead = day in {(latest + ahead * ONE_DAY).isoformat() for ahead in (1, 2)}
    return is_ahead and DailyHands.objects.filter(day=day).exists()


def _url(day: date) -> str:
    return reverse("daily") if day == _today() else reverse("daily-day", args=[day.isoformat()])


def _hands_named(text: str) -> DailyHands:
    today = _today()
    try:
        day = date.fromisoformat(text) if text else today
    except ValueError:
        raise Http404 from None
    # An older day is not chosen afresh, or a crawler could fill the table.
    is_recent = day >= today - DAYS_LISTED * ONE_DAY
    if day > max(days_at(timezone.now())) or not (is_recent or DailyHands.objects.filter(day=day).exists()):
        raise Http404
    return hands_of_day(day=day)


def _show(request: VisitorRequest, hands: DailyHands, refusal: RefusalError | None = None) -> HttpResponse:
    question_set, now = questions_of_day(hands), timezone.now()
    answers = question_set.answers_of(request.visitor.player)
    context: dict[str, Any] = {
        "day": hands.day,
        "url": _url(hands.day),
        "bet": DAILY_BET,
        "to_finish": day_to_finish(request.visitor.player, now) if hands.day == day_of(now) else None,
        "is_today": hands.day == day_of(now),
        "earlier_days": [day_of(now) - back * ONE_DAY for back in range(1, DAYS_LISTED + 1)],
    }
    if len(answers) < len(question_set.questions):
        is_scored = is_in_time(hands.day, begun_at=answers[0].answered_at if answers else now, now=now)
        context |= {**question_context(question_set, len(answers) + 1), "is_scored": is_scored}
        context["needs"] = lesson_needed(context["question"].cell, course_progress(request.visitor.player))
        return show(request, _TEMPLATE, _TEMPLATE, context, refusal)
    if is_htmx(request):
        return HttpResponseClientRedirect(_url(hands.day))
    return render(request, "learn/daily_result.html", context | _result(request, hands, answers))


def _result(request: VisitorRequest, hands: DailyHands, answers: list[DrillAnswer]) -> dict[str, Any]:
    player, now = request.visitor.player, timezone.now()
    review = review_of(hands, [answer.answer for answer in answers], player)
    link = request.build_absolute_uri(reverse("daily-day", args=[hands.day.isoformat()]))
    return {
        "review": review,
        "right": sum(answer.is_right for answer in answers),
        "given_up": sum(each.given_up for each in review),
        "result": hands.results.filter(player=player).first(),
        "streak": streak_of(player, _today()),
        "next_hands_at": next_hands_at(now) if hands.day >= _today() else None,
        "next_step": next_step(player, now=now, rules=kept_rules(player)),
        "board": board_of(hands, player),
        "to_share": result_to_share(hands.day, review, link),
    }

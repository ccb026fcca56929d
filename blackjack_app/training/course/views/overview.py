"""The course, the rules to remember and the mastery map, with what to do next."""

from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app import odds
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Mastery, Player
from blackjack_app.strategy.forms.counting import choice_for_chart
from blackjack_app.strategy.services import calculations
from blackjack_app.strategy.services.indices import require_indices
from blackjack_app.strategy.text.rules import rules_query
from blackjack_app.strategy.views.rendering import show
from blackjack_app.training.counting.presenters import counting_track
from blackjack_app.training.course.forms import course_rules, rules_form
from blackjack_app.training.course.presenters.mastery_map import index_map, mastery_map
from blackjack_app.training.course.presenters.next_step import next_step
from blackjack_app.training.course.presenters.syllabus import PLANS
from blackjack_app.training.course.queries import course_progress, lessons_for
from blackjack_app.training.daily.queries import today_of
from blackjack_app.training.drills.queries.mastery import current_mastery, in_chart, memories_in

_TEMPLATE = "learn/page.html"


@request_pool(ODDS)
@never_cache
@require_safe
def overview(request: VisitorRequest) -> HttpResponse:
    form, player = rules_form(request), request.visitor.player
    if not form.is_valid():
        return show(request, _TEMPLATE, _TEMPLATE, {"form": form})
    rules = form.rules
    mastery = current_mastery(player, rules.game) if player else None
    context = {"form": form, "rules": rules, "query": rules_query(rules), **_course(player, rules, mastery)}
    memories, now = memories_in(mastery) if mastery else {}, timezone.now()
    try:
        chart = calculations.solve_chart(rules=rules, **rate_limit_key(request))
        context |= {"map": mastery_map(chart, in_chart(memories, chart), now), "runs": odds.runs(rules)}
        if choice := choice_for_chart(request.GET, player, rules):
            indices = require_indices(rules=rules, system=choice.system, **rate_limit_key(request))
            marked = index_map(indices.best(choice.plays.number), memories, now)
            context |= {"index_map": marked, "counting": choice, "counting_query": choice.query(rules)}
    except RefusalError as refusal:
        return show(request, _TEMPLATE, _TEMPLATE, context, refusal)
    return show(request, _TEMPLATE, _TEMPLATE, context)


def _course(player: Player | None, chosen: Rules, mastery: Mastery | None) -> dict[str, Any]:
    rules, progress, now = course_rules(chosen), course_progress(player), timezone.now()
    countable = rules if rules.is_countable else None
    lessons = [(lesson, PLANS[lesson].summary, lesson in progress.passed) for lesson in lessons_for(rules)]
    return {
        "next_step": next_step(player, now=now, rules=rules, mastery=mastery if rules == chosen else None),
        "lessons": lessons,
        "passed": sum(is_passed for _lesson, _summary, is_passed in lessons),
        "track": counting_track(player, rules=countable) if player and player.is_counter else None,
        "course_query": rules_query(rules),
        "today": today_of(player, now),
    }

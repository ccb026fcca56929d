"""Which lesson a URL names, and under which rules."""

from django.http import Http404

from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.rules import CASINO, Game, Rules
from blackjack_app.strategy.forms.from_url import UrlRulesForm
from blackjack_app.strategy.queries.my_casino import kept_rules
from blackjack_app.training.drills.queries.mistakes import rules_last_played

from .queries import Lesson, course_progress


def rules_form(request: VisitorRequest) -> UrlRulesForm:
    """The rules in the URL, or else the player's casino, their latest check or their latest table."""
    player = request.visitor.player
    usual = kept_rules(player) or course_progress(player).rules or course_rules(rules_last_played(player))
    return UrlRulesForm(request.GET, rules=usual)


def course_rules(rules: Rules) -> Rules:
    """The course teaches the casino game."""
    return rules if rules.game is Game.CASINO else CASINO


def lesson_named(name: str) -> Lesson:
    if name not in Lesson.values:
        raise Http404
    return Lesson(name)

"""Which lesson an address names, and under which rules."""

from django.http import Http404

from blackjack_app.domain.rules import CASINO, Game, Rules
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.pages.practice.mistakes import rules_last_played
from blackjack_app.pages.strategy.forms import AddressRulesForm
from blackjack_app.selectors.course import Lesson, course_progress
from blackjack_app.selectors.my_casino import kept_rules


def rules_form(request: VisitorRequest) -> AddressRulesForm:
    """The rules in the address, or else the player's casino, their latest check or their latest table."""
    player = request.visitor.player
    usual = kept_rules(player) or course_progress(player).rules or course_rules(rules_last_played(player))
    return AddressRulesForm(request.GET, rules=usual)


def course_rules(rules: Rules) -> Rules:
    """The course teaches the casino game."""
    return rules if rules.game is Game.CASINO else CASINO


def lesson_named(name: str) -> Lesson:
    if name not in Lesson.values:
        raise Http404
    return Lesson(name)

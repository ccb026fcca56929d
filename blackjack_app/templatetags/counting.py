"""The words for counting and the test-out, for templates."""

from django import template

from blackjack_app.domain.counting import System
from blackjack_app.domain.rules import Rules
from blackjack_app.models import DrillAnswer
from blackjack_app.wording import counting, testout
from blackjack_app.wording.coach import signed_count

register = template.Library()

for _function in (
    counting.count_name,
    counting.cards_by_tag,
    counting.tags_ace_last,
    counting.decks_text,
    counting.tray_working_text,
    counting.seconds_text,
    counting.index_code,
    counting.index_text,
    counting.index_rule,
    counting.spread_rows,
    testout.units_text,
    testout.hand_in,
    testout.count_error_text,
    testout.play_error_text,
    testout.bet_error_text,
):
    register.filter(_function)


@register.simple_tag
def starting_count(system: System, rules: Rules) -> float:
    return system.starting_count(rules.decks)


@register.simple_tag
def count_answer_text(answered: DrillAnswer) -> str:
    is_decks = answered.drill == DrillAnswer.Drill.TRAY
    return counting.decks_text(answered.answer) if is_decks else signed_count(answered.answer)

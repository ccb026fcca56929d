"""`blackjack_app.wording.coach`, for templates."""

from django import template

from blackjack_app.wording import bars, coach, maxims

register = template.Library()

for _function in (
    coach.reason,
    coach.position_text,
    coach.count_text,
    coach.chance,
    maxims.rule_text,
    maxims.verdict_text,
    maxims.average_cost_text,
    maxims.run_text,
    bars.bars,
    bars.offered_bars,
):
    register.filter(_function)

register.simple_tag(coach.value_text)

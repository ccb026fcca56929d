"""`blackjack_app.wording.learning`, for templates."""

from django import template

from blackjack_app.pages.strategy import wording as learning
from blackjack_app.wording import coach, drill_links

register = template.Library()

for _function in (
    coach.up_text,
    drill_links.drill_url,
    learning.play_code,
    learning.play_text,
    learning.row_text,
    learning.cell_text,
    coach.signed_count,
):
    register.filter(_function)

register.filter("kind_label", lambda kind: learning.KIND_LABELS[kind])

"""For templates: `{% load tables %}`."""

from django import template
from django.utils.safestring import SafeString

from blackjack_app.core.fragments import fragment
from blackjack_app.domain.rules import Rules

from . import text
from .queries.felt_values import HandView

register = template.Library()
register.filter(text.drawing_text)
register.filter(text.verdict_label)


@register.simple_tag
def hand_marks(held: HandView, rules: Rules, dealer_total: int | None) -> SafeString:
    """Hands seldom come again, but their marks do."""
    return fragment("common/felt/_marks.html", marks=text.marks_of(held, rules, dealer_total))

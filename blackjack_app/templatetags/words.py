"""`blackjack_app.wording`, as template filters."""

import json

from django import template

from blackjack_app.models.labels import GAME_LABELS, MOVE_LABELS, OUTCOME_LABELS
from blackjack_app.pages.lobby.wording import MODE_TAGLINES, sitting_text
from blackjack_app.wording import addresses, cards, chips, edges, money, rules

register = template.Library()

for _function in (
    addresses.rules_query,
    chips.chips_for,
    edges.edge_text,
    money.won,
    sitting_text,
    money.signed_won,
    cards.drawing_text,
    cards.is_compared,
    cards.verdict_label,
    cards.total_text,
    cards.score_text,
    rules.rule_lines,
    rules.felt_print,
    rules.dealer_rule,
    rules.deck_count,
    rules.rules_name,
):
    register.filter(_function)

for _name, _labels in (
    ("game_label", GAME_LABELS),
    ("move_label", MOVE_LABELS),
    ("outcome_label", OUTCOME_LABELS),
    ("mode_tagline", MODE_TAGLINES),
    ("tagline", rules.TAGLINES),
):
    register.filter(_name, lambda key, labels=_labels: labels[key])


@register.filter
def tone(amount: int | None) -> str:
    """The class that colours a profit. Its sign says the same."""
    if not amount:
        return "even"
    return "up" if amount > 0 else "down"


@register.filter
def times(count: int) -> range:
    return range(count)


@register.filter
def as_json(value: object) -> str:
    """For an attribute: the template escapes it."""
    return json.dumps(value)

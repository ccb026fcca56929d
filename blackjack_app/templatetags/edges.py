from typing import Any

from django import template

from blackjack_app.domain.rules import Rules
from blackjack_app.selectors.edges import known_round_value
from blackjack_app.wording.addresses import rules_query
from blackjack_app.wording.edges import edge_text

register = template.Library()


@register.inclusion_tag("common/_edge.html")
def house_edge(rules: Rules) -> dict[str, Any]:
    """A link to the chart that gives the edge. If that is not known yet, the browser asks for it."""
    value = known_round_value(rules)
    return {"text": "" if value is None else edge_text(value, rules), "query": rules_query(rules)}

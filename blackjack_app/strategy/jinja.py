"""Rules, the chart and the coach, for templates."""

from blackjack_app.core.jinja import by_name
from blackjack_app.domain.money import USUAL_LIMITS, BetLimits
from blackjack_app.domain.rules import Rules

from .forms.picker import picker_url
from .presenters import bars
from .queries.my_casino import my_casino
from .queries.solved import known_round_value
from .text import chart, coach, counting, rules_of_thumb
from .text import rules as rule_words
from .text.glossary import GLOSSARY


def listed_rules(rules: Rules, limits: BetLimits | None, in_chips: bool) -> list[str]:
    return rule_words.rule_lines(rules, None if in_chips else limits or USUAL_LIMITS)


def known_edge_text(rules: Rules) -> str:
    """Empty if the game has not been solved yet."""
    value = known_round_value(rules)
    return "" if value is None else rule_words.edge_text(value, rules)


FILTERS = by_name(
    bars.bars,
    bars.offered_bars,
    chart.row_text,
    chart.cell_text,
    coach.reason,
    coach.count_text,
    coach.chance,
    coach.up_text,
    coach.signed_count,
    counting.count_name,
    counting.cards_by_tag,
    counting.tags_ace_last,
    counting.index_code,
    counting.index_text,
    counting.index_rule,
    counting.spread_rows,
    rule_words.rules_query,
    rule_words.edge_text,
    rule_words.rule_lines,
    rule_words.felt_print,
    rule_words.dealer_rule,
    rule_words.deck_count,
    rule_words.rules_name,
    rule_words.rules_title,
    rule_words.rules_summary,
    rules_of_thumb.rule_text,
    rules_of_thumb.verdict_text,
    rules_of_thumb.average_cost_text,
    rules_of_thumb.run_text,
    known_edge_text,
    kind_label=chart.KIND_LABELS.__getitem__,
    tagline=rule_words.TAGLINES.__getitem__,
)
GLOBALS = by_name(coach.value_text, listed_rules, my_casino, picker_url, GLOSSARY=GLOSSARY)

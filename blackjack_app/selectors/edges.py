"""House edges that are stored. Nothing here computes one."""

from collections.abc import Iterable, Iterator, Mapping

from blackjack_app.domain.rules import CASINO, NO_PEEK_OPTIONS, OPTIONS, OptionValue, Rules, rules_for
from blackjack_app.models import RoundValue

Choice = tuple[str, OptionValue]


def _comparisons() -> Iterator[tuple[Choice, tuple[Rules, Rules]]]:
    for name, values in OPTIONS.items():
        needed = {"peek": False} if name in NO_PEEK_OPTIONS else {}
        without = rules_for(CASINO.game, needed)
        for value in values:
            chosen = rules_for(CASINO.game, {**needed, name: value})
            if RoundValue.key_of(chosen) != RoundValue.key_of(without):
                yield (name, value), (without, chosen)


COMPARISONS: Mapping[Choice, tuple[Rules, Rules]] = dict(_comparisons())
"""For each choice that can change the edge: the standard game without it, and with it."""
COMPARED_RULES = frozenset(rules for pair in COMPARISONS.values() for rules in pair)


def known_round_value(rules: Rules) -> float | None:
    """The value of a round, if any process has computed it."""
    return RoundValue.objects.filter(pk=RoundValue.key_of(rules)).values_list("value", flat=True).first()


def known_round_values(rule_sets: Iterable[Rules]) -> dict[Rules, float]:
    keys = {rules: RoundValue.key_of(rules) for rules in rule_sets}
    stored = dict(RoundValue.objects.filter(pk__in=keys.values()).values_list("pk", "value"))
    return {rules: stored[key] for rules, key in keys.items() if key in stored}


def edge_changes(values: Mapping[Rules, float]) -> dict[Choice, float]:
    """What each choice adds to the house edge. Empty until all are known, since a gap would read as 0."""
    if not values.keys() >= COMPARED_RULES:
        return {}
    return {choice: values[without] - values[chosen] for choice, (without, chosen) in COMPARISONS.items()}

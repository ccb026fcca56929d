"""House edges and index plays that some process has stored. Nothing here computes one."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from django.db.models import QuerySet

from blackjack_app import odds
from blackjack_app.domain.counting import System
from blackjack_app.domain.rules import CASINO, NO_PEEK_OPTIONS, OPTIONS, OptionValue, Rules, rules_for
from blackjack_app.models import IndexSet, Player, RoundValue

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


def stored_indices(rules: Rules, system: System) -> odds.Indices | None:
    row = _stored(rules, system).first() if rules.is_countable else None
    return odds.Indices.from_json(row.indices) if row else None


def has_stored_indices(rules: Rules, system: System) -> bool:
    return _stored(rules, system).exists()


def known_plays(rules: Rules, system: System) -> odds.PlaysByCell | None:
    """For grading: those that come with the package, or else those of a stored set."""
    try:
        return odds.shipped_plays(rules, system) or _stored_plays(rules, system)
    except IndexSet.DoesNotExist:
        return None


@lru_cache(maxsize=32)
def _stored_plays(rules: Rules, system: System) -> odds.PlaysByCell:
    """A set that is missing raises, so that only one that is found is cached."""
    return odds.plays_by_cell(odds.Indices.from_json(_stored(rules, system).get().indices).ranked)


def plays_held_to(player: Player, rules: Rules) -> odds.Indices | None:
    """`None` unless they asked for it and the set is stored: a move never waits for a whole set."""
    indices = stored_indices(rules, player.counts_by) if player.is_held_to_plays else None
    return indices.best(Player.Plays(player.plays).number) if indices else None


def _stored(rules: Rules, system: System) -> QuerySet[IndexSet]:
    return IndexSet.objects.filter(rules=RoundValue.key_of(rules), system=system.name)

"""Index plays that some process has already computed."""

from django.db.models import QuerySet

from blackjack_app import odds
from blackjack_app.domain.counting import System
from blackjack_app.domain.rules import Rules
from blackjack_app.models import IndexSet, Player, RoundValue


def stored_indices(rules: Rules, system: System) -> odds.Indices | None:
    row = _stored(rules, system).first() if rules.is_countable else None
    return odds.Indices.from_json(row.indices) if row else None


def has_stored_indices(rules: Rules, system: System) -> bool:
    return _stored(rules, system).exists()


def plays_held_to(player: Player, rules: Rules) -> odds.Indices | None:
    """`None` unless they asked for it and the set is stored: a move never waits for a whole set."""
    indices = stored_indices(rules, player.counts_by) if player.is_held_to_plays else None
    return indices.best(Player.Plays(player.plays).number) if indices else None


def _stored(rules: Rules, system: System) -> QuerySet[IndexSet]:
    return IndexSet.objects.filter(rules=RoundValue.key_of(rules), system=system.name)

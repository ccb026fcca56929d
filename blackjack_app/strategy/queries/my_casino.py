"""The rules that a player last chose."""

from blackjack_app.domain.rules import CASINO, Rules
from blackjack_app.models import MyCasino, Player


def my_casino(player: Player | None) -> Rules:
    """The rules to start from: those kept, or else the standard ones."""
    return kept_rules(player) or CASINO


def kept_rules(player: Player | None) -> Rules | None:
    """For a page that has a better guess than the standard rules when none are kept."""
    row = MyCasino.objects.filter(player=player).first() if player else None
    return row.rules if row else None

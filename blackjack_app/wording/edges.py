"""The house edge, and what a choice of rule does to it."""

from django.utils.translation import gettext as _

from blackjack_app.domain.rules import Rules


def edge_text(value: float, rules: Rules) -> str:
    if not rules.takes_bets:
        return _("Best play wins %(chance)s") % {"chance": f"{(value + 1) / 2:.1%}"}
    sentence = _("Player’s edge %(share)s") if value > 0 else _("House edge %(share)s")
    return sentence % {"share": f"{abs(value):.2%}"}


def edge_change_text(change: float) -> str:
    """In points of the house edge."""
    return f"{change * 100:+.2f}".replace("-", "−") if round(change, 4) else "±0"

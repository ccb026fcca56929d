"""Reads a table by its documented markup alone, and works out what a round was worth."""

import re
from fractions import Fraction

# The casino game's standard rules, written down apart from the code under test.
RETURNS = {
    "blackjack": Fraction(5, 2),
    "win": 2,
    "push": 1,
    "surrender": Fraction(1, 2),
    "lose": 0,
    "bust": 0,
}
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


class Page:
    def __init__(self, html):
        controls = [dict(_ATTRIBUTE.findall(tag)) for tag in re.findall(r"<(?:input|button)\s([^>]*)>", html)]
        enabled = [each for each in controls if "disabled" not in each]
        fields = {each.get("name"): each.get("value") for each in enabled}
        self.number, self.step = (int(fields.get(name) or 0) for name in ("number", "step"))
        self.moves = [each["value"] for each in enabled if each.get("name") == "move"]
        self.cards, self.outcomes, self.balances = (
            re.findall(f'data-{name}="([^"]*)"', html) for name in ("card", "outcome", "balance")
        )

    @property
    def dealer_has_natural(self):
        """For a round in which insurance was offered. The dealer's cards come first."""
        return self.cards[1][0] in "TJQK"


def profit_shown(page, bet, moves, outcomes):
    """What one seat won. It never doubles after a split, so all its hands have one stake."""
    stake = bet * 2 if "double" in moves else bet
    insurance = bet // 2 * (2 if page.dealer_has_natural else -1) if "insure" in moves else 0
    return insurance + sum(int(stake * RETURNS[outcome]) - stake for outcome in outcomes)

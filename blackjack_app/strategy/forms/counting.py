"""Counts as people type them, and the system and the index plays that a page goes by."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from blackjack_app.domain.counting import HI_LO, System, system_named
from blackjack_app.domain.errors import RefusalError, RuleViolation, excerpt
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.text import normalized, with_plain_dashes
from blackjack_app.models import Player
from blackjack_app.strategy.errors import StrategyError
from blackjack_app.strategy.text.rules import rules_query

_MAX_LENGTH = 40
# Before NFKC, which would make 21 halves of 2½.
_FRACTION_SIGNS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_DECIMALS = {"1/2": ".5", "1/4": ".25", "3/4": ".75"}
_FRACTION = re.compile(rf"(?<![0-9])({'|'.join(_DECIMALS)})$")
# At most two decimals, so that 1,000 is not read as 1.
_NUMBER = re.compile(r"[+-]?([0-9]{1,3}(\.[0-9]{0,2})?|\.[0-9]{1,2})")

NO_SYSTEM = "none"
"""In the chart's URL, for the plain chart of a player who has picked a system."""


def parse_count(text: str, system: System = HI_LO) -> float:
    """A running count in this system: whole, or with a half if its tags have halves."""
    number = _number(text)
    if system.has_halves and (number is None or number % 0.5):
        raise RefusalError(StrategyError.COUNT_NOT_HALVES)
    if number is None or (number % 1 and not system.has_halves):
        raise RefusalError(StrategyError.COUNT_NOT_WHOLE)
    return number


def parse_true_count(text: str) -> float:
    """Any decimals are kept: whoever works it out exactly has not made an error."""
    number = _number(text)
    if number is None:
        raise RefusalError(StrategyError.COUNT_NOT_WHOLE)
    return number


def _number(text: str) -> float | None:
    if len(text) > _MAX_LENGTH:
        return None
    tidy = with_plain_dashes(normalized("NFKC", text.translate(_FRACTION_SIGNS))).strip()
    tidy = _FRACTION.sub(lambda fraction: _DECIMALS[fraction[0]], tidy.replace("\u2044", "/"))
    tidy = "".join(tidy.replace(",", ".").split())
    # Adding 0.0 turns -0.0 into 0.0.
    return float(tidy) + 0.0 if _NUMBER.fullmatch(tidy) else None


@dataclass(frozen=True, slots=True)
class CountingChoice:
    system: System
    plays: Player.Plays

    def query(self, rules: Rules, **more: str) -> str:
        return rules_query(rules, **{"system": self.system.name, "plays": self.plays.value, **more})

    def other_plays(self, rules: Rules) -> list[tuple[Player.Plays, str]]:
        """Each number of plays, with the query that asks for it."""
        return [(plays, self.query(rules, plays=plays.value)) for plays in Player.Plays]


def counting_choice(
    query: Mapping[str, Any], player: Player | None, *, usual_plays: Player.Plays = Player.Plays.USUAL
) -> CountingChoice:
    """What the URL names, or else what the player has picked."""
    own_plays = player.plays if player and player.system else usual_plays
    plays = str(query.get("plays") or own_plays).strip().lower()
    if plays not in Player.Plays.values:
        choices = ", ".join(Player.Plays.values)
        raise RefusalError(RuleViolation.OPTION_VALUE, option="plays", value=excerpt(plays), choices=choices)
    own_system = player.counts_by if player else HI_LO
    system = system_named(name) if (name := query.get("system")) else own_system
    return CountingChoice(system, Player.Plays(plays))


def choice_for_chart(query: Mapping[str, Any], player: Player | None, rules: Rules) -> CountingChoice | None:
    """A link to a cell means the same to everyone, so there only the URL can ask for indices."""
    is_own = player is not None and player.system and rules.is_countable and "cell" not in query
    if query.get("system") == NO_SYSTEM or not (query.get("system") or is_own):
        return None
    return counting_choice(query, player, usual_plays=Player.Plays.ALL)

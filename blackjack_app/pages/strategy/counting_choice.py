"""The system and the number of index plays that a page goes by."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from blackjack_app.domain.counting import HI_LO, System, system_named
from blackjack_app.domain.errors import Broken, RefusalError, excerpt
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Player
from blackjack_app.wording.addresses import rules_query

NO_SYSTEM = "none"
"""In the chart's address, for the plain chart of a player who has picked a system."""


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
    """What the address names, or else what the player has picked."""
    own_plays = player.plays if player and player.system else usual_plays
    plays = str(query.get("plays") or own_plays).strip().lower()
    if plays not in Player.Plays.values:
        choices = ", ".join(Player.Plays.values)
        raise RefusalError(Broken.OPTION_VALUE, option="plays", value=excerpt(plays), choices=choices)
    own_system = player.counts_by if player else HI_LO
    system = system_named(name) if (name := query.get("system")) else own_system
    return CountingChoice(system, Player.Plays(plays))


def choice_for_chart(query: Mapping[str, Any], player: Player | None, rules: Rules) -> CountingChoice | None:
    """A link to a cell means the same to everyone, so there only the address can ask for indices."""
    is_own = player is not None and player.system and rules.is_countable and "cell" not in query
    if query.get("system") == NO_SYSTEM or not (query.get("system") or is_own):
        return None
    return counting_choice(query, player, usual_plays=Player.Plays.ALL)

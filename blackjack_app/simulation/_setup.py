"""What a simulation plays."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from blackjack_app.domain.counting import HI_LO, System
from blackjack_app.domain.round import check_seat_count
from blackjack_app.domain.rules import Rules


class Strategy(StrEnum):
    CHART = "chart"
    INDICES = "indices"


@dataclass(frozen=True, slots=True)
class Setup:
    """A counter in the last seat. Any other seats play the chart."""

    rules: Rules
    system: System = HI_LO
    strategy: Strategy = Strategy.CHART
    seats: int = 1

    def __post_init__(self) -> None:
        check_seat_count(self.rules, self.seats)

    @classmethod
    def asked_for(cls, rules: Rules, system: System, strategy: Strategy, seats: int) -> Self:
        """A game that is shuffled for every round has no index plays, so it is played by the chart."""
        return cls(rules, system, strategy if rules.is_countable else Strategy.CHART, seats)

"""A kind of table is a value, as a game is. Code asks it a question, and never asks for its mode."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from blackjack_app.domain.money import Chips, Unit, Won


class FundingSource(Enum):
    """What a person's seat pays from."""

    BANKROLL = auto()
    NOTHING = auto()
    CHIPS = auto()


@dataclass(frozen=True, slots=True)
class TableKind:
    is_public: bool = False
    """Whoever has its URL may watch, and its changes are streamed to them."""
    has_open_seats: bool = False
    """A watcher may sit down under a name of their choice, and a seated host looks after the seats."""
    is_timed: bool = False
    """Its bets and turns have deadlines."""
    shares_a_device: bool = False
    """Its host names the seats, and acts for them all."""
    funding_source: FundingSource = FundingSource.BANKROLL
    counts_in_stats: bool = True
    """Its moves are the player's own, for the stats and the drills."""
    has_given_seats: bool = False
    """Its format seats everyone, and nobody sits down or leaves."""
    has_coach: bool = True
    """Chasing a leader can be right against the chart, so a tournament has none."""

    @property
    def unit(self) -> Unit:
        return Chips if self.in_chips else Won

    @property
    def in_chips(self) -> bool:
        return self.funding_source is FundingSource.CHIPS

    @property
    def is_for_one(self) -> bool:
        return not (self.is_public or self.shares_a_device)

    @property
    def takes_bots(self) -> bool:
        """Whether its host may add and remove them."""
        return not (self.shares_a_device or self.has_given_seats)


KINDS = {
    "solo": TableKind(),
    "local": TableKind(shares_a_device=True, funding_source=FundingSource.NOTHING, counts_in_stats=False),
    "live": TableKind(is_public=True, has_open_seats=True, is_timed=True),
    "tournament": TableKind(
        is_public=True,
        is_timed=True,
        funding_source=FundingSource.CHIPS,
        counts_in_stats=False,
        has_given_seats=True,
        has_coach=False,
    ),
}


def modes_where(holds: Callable[[TableKind], bool]) -> list[str]:
    """For a query to ask the same questions."""
    return [mode for mode, kind in KINDS.items() if holds(kind)]

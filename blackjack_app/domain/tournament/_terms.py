"""What a host chooses besides the rules."""

from dataclasses import dataclass
from enum import auto

from blackjack_app.domain.errors import Reason, RefusalError
from blackjack_app.domain.money import MAX_BET, MIN_BET, Chips

HANDS = range(1, 61)
MAX_CHIPS = 100_000_000


class Unplayable(Reason):
    """Why no tournament can be played on some terms."""

    HAND_COUNT = auto()
    STACK_SIZE = auto()
    MINIMUM_TOO_SMALL = auto()
    MAXIMUM_TOO_LARGE = auto()
    MINIMUM_OVER_MAXIMUM = auto()
    MINIMUM_OVER_STACK = auto()


@dataclass(frozen=True, slots=True)
class Terms:
    hands: int = 15
    """In each stage."""
    chips: int = 100_000
    min_bet: int = 1_000
    max_bet: int = 50_000

    def __post_init__(self) -> None:
        minimum = Chips(self.min_bet)
        if self.hands not in HANDS:
            raise RefusalError(Unplayable.HAND_COUNT, count=self.hands, limit=HANDS[-1])
        if not MIN_BET <= self.chips <= MAX_CHIPS:
            raise RefusalError(Unplayable.STACK_SIZE, least=Chips(MIN_BET), most=Chips(MAX_CHIPS))
        if minimum < MIN_BET:
            raise RefusalError(Unplayable.MINIMUM_TOO_SMALL, least=Chips(MIN_BET))
        if self.max_bet > MAX_BET:
            raise RefusalError(Unplayable.MAXIMUM_TOO_LARGE, most=Chips(MAX_BET))
        if minimum > self.max_bet:
            raise RefusalError(Unplayable.MINIMUM_OVER_MAXIMUM, minimum=minimum, maximum=Chips(self.max_bet))
        if minimum > self.chips:
            raise RefusalError(Unplayable.MINIMUM_OVER_STACK, minimum=minimum, stack=Chips(self.chips))

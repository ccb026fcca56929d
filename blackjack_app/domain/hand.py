"""A hand and what it counts."""

from dataclasses import dataclass, field

from .cards import Card, format_cards

BEST_TOTAL = 21
ACE_BONUS = 10


@dataclass(frozen=True, slots=True)
class HandState:
    """The cards in front of one person, dealer or player alike."""

    cards: tuple[Card, ...] = ()
    total: int = field(init=False, compare=False)
    is_soft: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        hard_total = sum(card.points for card in self.cards)
        # Two aces at 11 would make 22, so at most one is ever raised.
        is_soft = hard_total + ACE_BONUS <= BEST_TOTAL and any(card.is_ace for card in self.cards)
        object.__setattr__(self, "is_soft", is_soft)
        object.__setattr__(self, "total", hard_total + ACE_BONUS * is_soft)

    @property
    def is_bust(self) -> bool:
        return self.total > BEST_TOTAL

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].points == self.cards[1].points

    @property
    def is_two_card_21(self) -> bool:
        return len(self.cards) == 2 and self.total == BEST_TOTAL

    def with_card(self, card: Card) -> "HandState":
        return HandState((*self.cards, card))

    def __str__(self) -> str:
        return format_cards(self.cards)

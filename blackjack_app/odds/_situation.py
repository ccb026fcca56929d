"""A decision as the player sees it. Nothing here depends on which card the dealer has in the hole."""

from dataclasses import dataclass

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.legality import is_natural, moves_of
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Phase, RoundState
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.seat import SeatHand
from blackjack_app.domain.shoe import Shoe

from ._errors import Unanswerable
from ._values import VALUES, Counts, card_of, hand_of, without


@dataclass(frozen=True, slots=True)
class Situation:
    """Build one with `situation_of` or `ask`. Card values run from 1, an ace, to 10."""

    rules: Rules
    hand: tuple[int, ...]
    """In the order dealt, so a split hand starts with its pair card."""
    up: int | None
    unseen: Counts
    """The counts of aces, 2 to 9 and ten-valued cards, the hole card among them."""
    hand_count: int = 1
    """The hands that the seat has by now."""
    waiting_hands: int = 0
    """The seat's split hands that have no second card yet."""
    is_insurance: bool = False
    rival_hands: int = 0
    """The most hands that other seats can still play before the dealer does."""
    has_run_out: bool = False
    """The shoe is used up, so `unseen` is an estimate that takes in the discards or a spare deck."""

    @property
    def held(self) -> SeatHand:
        return SeatHand(hand_of(self.hand), 0, is_split=self.hand_count > 1)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.is_insurance:
            return (Move.INSURE, Move.DECLINE)
        return moves_of(self.rules, self.held, self.hand_count, card_of(self.up) if self.up else None)

    @property
    def holds_first_bet(self) -> bool:
        """Whether this is the seat's first hand, and not one that a split has added."""
        return self.hand_count == self.waiting_hands + 1


def situation_of(current: RoundState, seat: int, shoe: Shoe) -> Situation:
    """The decision that `seat` owes. `shoe` is the shoe as it stood before the deal."""
    if seat not in current.waiting_seats:
        raise RefusalError(Unanswerable.NO_DECISION)
    is_insurance = current.phase is Phase.INSURANCE
    hands, place = current.seats[seat].hands, 0 if is_insurance else current.turn[1]
    unseen = without(_counts_in_play(shoe, current.drawn), *(card.points for card in current.shown_cards))
    return Situation(
        rules=current.rules,
        hand=tuple(card.points for card in hands[place].hand.cards),
        up=next((card.points for card in current.shown_dealer.cards), None),
        unseen=tuple(max(count, 0) for count in unseen),
        hand_count=len(hands),
        waiting_hands=len(hands) - place - 1,
        is_insurance=is_insurance,
        rival_hands=_rival_hands(current, seat),
        has_run_out=current.drawn >= shoe.size or min(unseen) < 0,
    )


def _counts_in_play(shoe: Shoe, drawn: int) -> Counts:
    """The shoe, with as many of the piles behind it as it takes to hold the next card."""
    piles = [shoe]
    if drawn >= shoe.size:
        piles.append(shoe.discards)
    if drawn >= shoe.capacity:
        piles.append(Shoe.full(1))
    counts = dict.fromkeys(VALUES, 0)
    for pile in piles:
        for card, count in zip(DECK, pile.counts, strict=True):
            counts[card.points] += count
    return tuple(counts.values())


def _rival_hands(current: RoundState, seat: int) -> int:
    first = 0 if current.phase is Phase.INSURANCE else seat
    dealt = (other.hands[0] for place, other in enumerate(current.seats) if place >= first and place != seat)
    rules = current.rules
    return sum(rules.max_hands if held.hand.is_pair else 1 for held in dealt if not is_natural(rules, held))

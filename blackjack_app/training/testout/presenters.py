"""A test-out's table: cards and a tray, with no total, count or figure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from blackjack_app.domain.cards import Card
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.round import RoundState
from blackjack_app.tables.queries.felt_values import TrayView
from blackjack_app.training.testout.queries.state import ShoeTestState, Task

_Moment = tuple[int, int, int, int]
"""Orders cards as they are dealt: the first deal, the seats' draws, then the dealer's."""


@dataclass(frozen=True, slots=True)
class LaidHand:
    hand: HandState
    turns: tuple[int, ...]
    """For each card its turn among the new ones, from 1. One that lay there before has 0."""
    is_active: bool = False


@dataclass(frozen=True, slots=True)
class ShoeTable:
    tray: TrayView
    dealer: LaidHand | None = None
    has_hole_card: bool = False
    bots: tuple[list[LaidHand], ...] = ()
    own: Sequence[LaidHand] = ()
    is_finished: bool = False


def table_of(states: Sequence[ShoeTestState]) -> ShoeTable:
    """The present sitting, with what is new since the player last acted."""
    present = states[-1]
    seen = next((each for each in reversed(states[:-1]) if each.task is not Task.BOT), present)
    play = present.play
    # A finished round goes into the tray once it has been shown.
    if play is None or (play.is_finished and present.was_asked):
        return ShoeTable(TrayView(present.rules.decks, present.count.unseen_cards))
    tray = TrayView(
        present.rules.decks, present.count.unseen_cards if play.is_finished else present.shoe.size
    )
    *seats, (dealer,) = _laid_out(play, seen.play if seen.number == present.number else None)
    return ShoeTable(
        tray,
        dealer,
        has_hole_card=len(play.dealer.cards) > len(dealer.hand.cards),
        bots=tuple(hands for seat, hands in enumerate(seats) if seat != present.own_seat),
        own=() if present.own_seat is None else seats[present.own_seat],
        is_finished=play.is_finished,
    )


def _hands_by_owner(play: RoundState) -> list[list[HandState]]:
    return [*([held.hand for held in seat.hands] for seat in play.seats), [play.shown_dealer]]


def _laid_out(play: RoundState, seen: RoundState | None) -> list[list[LaidHand]]:
    owners = _hands_by_owner(play)
    earlier = _hands_by_owner(seen) if seen else [[] for _hands in owners]
    moments = sorted(
        moment
        for owner, hands in enumerate(owners)
        for moment in _new_cards(owner, hands, earlier[owner], is_dealer=owner == len(play.seats))
    )
    turns = {(owner, place, card): turn for turn, (*_when, owner, place, card) in enumerate(moments, start=1)}
    return [
        [
            LaidHand(
                hand,
                tuple(turns.get((owner, place, card), 0) for card in range(len(hand.cards))),
                is_active=len(hands) > 1 and not play.is_finished and play.turn == (owner, place),
            )
            for place, hand in enumerate(hands)
        ]
        for owner, hands in enumerate(owners)
    ]


def _new_cards(
    owner: int, hands: list[HandState], earlier: list[HandState], *, is_dealer: bool
) -> Iterator[_Moment]:
    """A split moves a card to the head of another hand, so cards are matched by their faces, heads first."""
    unmatched: Counter[Card] = Counter(card for hand in earlier for card in hand.cards)
    places = sorted((card, place) for place, hand in enumerate(hands) for card in range(len(hand.cards)))
    first_deal = 1 if is_dealer else 2
    for number, (card, place) in enumerate(places):
        face = hands[place].cards[card]
        if unmatched[face]:
            unmatched[face] -= 1
        else:
            yield number if number < first_deal else 2, owner, place, card

"""When the cards could run out, which the method assumes they cannot.

Bounds are in pips, with an ace as 1: no order of the cards can take more pips than a hand has room for.
"""

from blackjack_app.domain.hand import BEST_TOTAL
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import DEALER_STANDS_ON

from ._dealer import natural_card
from ._situation import Situation
from ._split import hand_limit
from ._values import TEN, Counts, pips_of

_MOST_PIPS_IN_A_HAND = BEST_TOTAL + TEN
_ONE_SUIT = (1,) * 9 + (4,)


def pips_to_play(situation: Situation, moves: tuple[Move, ...]) -> int:
    """What it takes for one hand that does not bust, and then the dealer, never to lack a card."""
    if Move.SPLIT not in moves:
        return BEST_TOTAL - sum(situation.hand) + _dealer_pips(situation)
    card = situation.hand[0]
    splits_left = hand_limit(situation.rules, card) - situation.hand_count - 1
    # A split hand is valued after the second cards that decide the resplits have left the shoe.
    second_cards = situation.waiting_hands + 2 * splits_left
    return BEST_TOTAL - card + second_cards * TEN + _dealer_pips(situation)


def has_only_naturals(situation: Situation) -> bool:
    """Whether the dealer is said to have passed a check that no unseen card would pass."""
    card = natural_card(situation.rules, situation.up)
    if card is None or not situation.rules.peek or situation.is_insurance:
        return False
    return situation.unseen[card - 1] == sum(situation.unseen)


def playable_shoe(situation: Situation, moves: tuple[Move, ...]) -> Counts:
    """The unseen cards; if they cannot finish a hand, with one suit that stands in for the discards."""
    if pips_of(situation.unseen) >= pips_to_play(situation, moves) and not has_only_naturals(situation):
        return situation.unseen
    return tuple(count + more for count, more in zip(situation.unseen, _ONE_SUIT, strict=True))


def is_exact(situation: Situation, moves: tuple[Move, ...]) -> bool:
    """Whether the unseen cards are known, and last to the end of the round however it goes."""
    if situation.has_run_out or has_only_naturals(situation):
        return False
    if situation.is_insurance and situation.rules.peek:
        return True
    rival_pips = situation.rival_hands * _MOST_PIPS_IN_A_HAND
    return pips_of(situation.unseen) >= _seat_pips(situation, moves) + rival_pips + _dealer_pips(situation)


def _dealer_pips(situation: Situation) -> int:
    # The dealer's last card only has to exist.
    return DEALER_STANDS_ON - (situation.up or 0)


def _seat_pips(situation: Situation, moves: tuple[Move, ...]) -> int:
    """The most that this seat can still draw."""
    card, waiting = situation.hand[0], situation.waiting_hands
    may_split = Move.SPLIT in moves or waiting or (situation.is_insurance and situation.held.hand.is_pair)
    new_hands = hand_limit(situation.rules, card) - situation.hand_count if may_split else 0
    return (1 + waiting + new_hands) * _MOST_PIPS_IN_A_HAND - sum(situation.hand) - waiting * card

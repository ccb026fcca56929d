"""The one check of which moves a hand has. Buttons, rules and coach all ask here."""

from .cards import Card
from .hand import BEST_TOTAL
from .moves import Move
from .rules import Rules
from .seat import SeatHand


def is_natural(rules: Rules, held: SeatHand) -> bool:
    return rules.has_naturals and held.hand.is_two_card_21 and not held.is_split


def moves_of(rules: Rules, held: SeatHand, hand_count: int, up: Card | None = None) -> tuple[Move, ...]:
    """The moves open to a hand of a seat that holds `hand_count` hands; none if it is over.

    Only surrender can depend on the dealer's `up` card.
    """
    if _is_over(rules, held):
        return ()
    may_split = _may_split(rules, held, hand_count)
    if held.is_split_ace and not rules.hit_split_aces:
        return (Move.STAND, Move.SPLIT) if may_split else ()
    allowed = {
        Move.HIT: True,
        Move.STAND: True,
        Move.DOUBLE: rules.allows_double(held.hand) and (rules.double_after_split or not held.is_split),
        Move.SPLIT: may_split,
        Move.SURRENDER: rules.allows_surrender(up) and len(held.hand.cards) == 2 and not held.is_split,
    }
    return tuple(move for move, is_allowed in allowed.items() if is_allowed)


def _is_over(rules: Rules, held: SeatHand) -> bool:
    if held.is_done or held.hand.is_bust or is_natural(rules, held) or rules.is_charlie(held.hand):
        return True
    return rules.stands_on_21 and held.hand.total == BEST_TOTAL


def _may_split(rules: Rules, held: SeatHand, hand_count: int) -> bool:
    if held.is_split_ace and not rules.resplit_aces:
        return False
    return held.hand.is_pair and hand_count < rules.max_hands

"""On what terms someone may sit down after the start."""

from collections.abc import Iterable

from ._terms import Terms

MAX_MISSED_HANDS = 3


def late_stack(terms: Terms, *, missed_hands: int, stacks: Iterable[int]) -> int | None:
    """A latecomer's chips, or `None` if it is too late. `stacks` are the table's, after its last hand.

    They get what losing the minimum on every missed hand would have left, which anyone who came in time
    could have made sure of, and never more than the shortest stack that is still in.
    """
    if missed_hands > min(MAX_MISSED_HANDS, terms.hands // 2):
        return None
    still_in = (stack for stack in stacks if stack >= terms.min_bet)
    stack = min([terms.chips - missed_hands * terms.min_bet, *still_in])
    return stack if stack >= terms.min_bet else None

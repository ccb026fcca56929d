"""What a bot bets. It knows the stacks before the bets, as everyone does, and nobody's bet."""

from collections.abc import Sequence

WHIMS = 100
CLOSING_HANDS = 3
"""In these last hands, a bot that is behind bets to catch up at once."""


def bot_bet(
    *, stack: int, rivals: Sequence[int], places: int, hands_left: int, limits: tuple[int, int], whim: int
) -> int:
    """`hands_left` counts this one. `whim` is drawn from `range(WHIMS)`, so that no bet can be foretold."""
    minimum, maximum = limits
    # The stack to beat is that of the rival who would take the last place.
    to_beat = sorted([*rivals, *[0] * places], reverse=True)[places - 1]
    wanted = _wanted(stack, stack - to_beat, hands_left, minimum, whim)
    in_whole_minimums = -(-wanted // minimum) * minimum
    return min(max(in_whole_minimums, minimum), maximum, stack)


def _wanted(stack: int, lead: int, hands_left: int, minimum: int, whim: int) -> int:
    if hands_left > CLOSING_HANDS:
        # Up to a twentieth of the stack, and a share of any gap.
        return stack * whim // (20 * WHIMS) + max(-lead, 0) // hands_left
    if lead > 0:
        # Little enough to stay ahead after losing it.
        return (lead - minimum) * whim // (WHIMS * hands_left)
    if hands_left == 1:
        # A rival who wins too must still be passed.
        return -lead + stack * (WHIMS + whim) // (4 * WHIMS)
    return -lead + minimum + stack * whim // (10 * WHIMS)

"""What a bot bets. It knows the stacks before the bets, as everyone does, and nobody's bet."""

from collections.abc import Sequence

ROLLS = 100
CLOSING_HANDS = 3
"""In these last hands, a bot that is behind bets to catch up at once."""


def bot_bet(
    *,
    stack: int,
    rivals: Sequence[int],
    places: int,
    hands_left: int,
    limits: tuple[int, int],
    random_roll: int,
) -> int:
    """`hands_left` counts this one. `random_roll` is from `range(ROLLS)`, so that no bet can be foretold."""
    minimum, maximum = limits
    # The stack to beat is that of the rival who would take the last place.
    to_beat = sorted([*rivals, *[0] * places], reverse=True)[places - 1]
    wanted = _wanted(stack, stack - to_beat, hands_left, minimum, random_roll)
    in_whole_minimums = -(-wanted // minimum) * minimum
    return min(max(in_whole_minimums, minimum), maximum, stack)


def _wanted(stack: int, lead: int, hands_left: int, minimum: int, random_roll: int) -> int:
    if hands_left > CLOSING_HANDS:
        # Up to a twentieth of the stack, and a share of any gap.
        return stack * random_roll // (20 * ROLLS) + max(-lead, 0) // hands_left
    if lead > 0:
        # Little enough to stay ahead after losing it.
        return (lead - minimum) * random_roll // (ROLLS * hands_left)
    if hands_left == 1:
        # A rival who wins too must still be passed.
        return -lead + stack * (ROLLS + random_roll) // (4 * ROLLS)
    return -lead + minimum + stack * random_roll // (10 * ROLLS)

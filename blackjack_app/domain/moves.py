"""What a player can do, and how a hand can end."""

from enum import StrEnum

from .errors import RefusalError, RuleViolation, excerpt


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


def parse_move(text: str) -> Move:
    try:
        return Move(text.strip().lower())
    except ValueError:
        raise RefusalError(RuleViolation.MOVE_UNKNOWN, word=excerpt(text), known=", ".join(Move)) from None

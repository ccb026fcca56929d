from collections.abc import Iterator
from contextlib import contextmanager
from enum import auto

from blackjack_app.domain.errors import Reason, RefusalError


class Denied(Reason):
    """Why a service refused a request that broke no rule of the game."""

    TOO_MANY_RULE_SETS = auto()
    TOO_MANY_HANDS = auto()
    SOLVER_BUSY = auto()
    STILL_SOLVING = auto()
    TOO_MANY_SIMULATIONS = auto()
    SIMULATION_FAILED = auto()
    LAB_NEEDS_BETS = auto()
    NUMBER_OUT_OF_RANGE = auto()
    NUMBER_UNREADABLE = auto()
    BANKROLL_TOO_SMALL = auto()
    RISK_UNREADABLE = auto()
    QUESTION_UNKNOWN = auto()
    COUNT_NOT_WHOLE = auto()
    STALE = auto()
    NOT_SEATED = auto()
    NOT_YOUR_TURN = auto()
    BET_COUNT = auto()
    BET_NOT_COVERED = auto()
    MOVE_NOT_COVERED = auto()
    REFILL_NOT_NEEDED = auto()
    REFILL_WITH_OPEN_WAGER = auto()
    ADJUSTMENT_OVERDRAWS = auto()
    ADJUSTMENT_STALE = auto()
    USER_NAME_TAKEN = auto()
    ALREADY_SIGNED_UP = auto()
    GAME_IS_SOLO_ONLY = auto()
    STAFF_CANNOT_CLOSE = auto()
    SUSPENDED = auto()
    TOO_MANY_RESETS = auto()
    HINTS_ARE_OFF = auto()
    TABLE_FULL = auto()
    NOT_HOST = auto()
    ONLY_BETWEEN_ROUNDS = auto()
    REACTION_UNKNOWN = auto()
    REACTION_TOO_SOON = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_LOGINS = auto()
    TOO_MANY_GUESTS = auto()
    TOO_MANY_SIGNUPS = auto()
    BETS_NOT_COVERED = auto()
    OWN_HAND_COUNT = auto()
    BOT_COUNT = auto()
    HANDS_ARE_SOLO_ONLY = auto()
    BOTS_NOT_TAKEN = auto()
    GAME_HAS_ONE_SEAT = auto()
    TOO_FEW_SEATS = auto()
    COMPANY_IN_MID_ROUND = auto()
    TOURNAMENT_NEEDS_BETS = auto()
    TURN_SECONDS = auto()
    TOURNAMENT_BOT_COUNT = auto()
    TOO_MANY_TOURNAMENTS = auto()
    TOURNAMENT_UNKNOWN = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_CALLED_OFF = auto()
    ALREADY_STARTED = auto()
    WAS_REMOVED = auto()
    JOINED_TOO_LATE = auto()
    WITHDREW_TOO_LATE = auto()
    TOO_FEW_ENTRANTS = auto()
    ENTRANT_NAME_TAKEN = auto()
    ENTRANT_UNKNOWN = auto()
    NOT_ENTERED = auto()
    REMATCH_TOO_SOON = auto()
    HOST_MAY_STILL_START = auto()
    SHORT_CODE_LENGTH = auto()
    SHORT_CODE_UNKNOWN = auto()
    TOO_MANY_CODES = auto()
    SEATS_ARE_GIVEN = auto()
    TABLE_ENDED = auto()
    OUT_OF_CHIPS = auto()
    BET_OVER_STACK = auto()
    MOVE_OVER_STACK = auto()


class TryLaterError(RefusalError):
    """A request that is in order, and will be served after a wait."""

    def __init__(self, reason: Reason, /, *, wait_seconds: int, **facts: object) -> None:
        super().__init__(reason, **facts)
        self.wait_seconds = wait_seconds


class LimitReachedError(TryLaterError):
    """The visitor has asked too often."""


class BusyError(TryLaterError):
    """The server has too much of such work."""


@contextmanager
def ignoring(reason: Reason) -> Iterator[None]:
    """Let one kind of refusal pass. Put around a transaction, it still rolls that back."""
    try:
        yield
    except RefusalError as refusal:
        if refusal.reason is not reason:
            raise

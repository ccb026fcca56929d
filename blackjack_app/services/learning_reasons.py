"""Why an answer in a lesson, a drill or the daily hands is refused."""

from enum import auto

from blackjack_app.domain.errors import Reason


class Declined(Reason):
    CHOICE_UNKNOWN = auto()
    QUESTION_NOT_REACHED = auto()
    CHECK_REPLACED = auto()
    NO_RESULT = auto()
    COUNT_NOT_HALVES = auto()
    PLAY_UNKNOWN = auto()
    TEST_MOVED_ON = auto()
    TEST_NEVER_BETS = auto()

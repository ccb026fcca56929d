"""Why a question about the odds was refused."""

from enum import auto

from blackjack_app.domain.errors import Reason


class Unanswerable(Reason):
    """Each reason's comment lists the facts that come with it."""

    INPUT_TOO_LONG = auto()  # field, limit
    CARD_UNKNOWN = auto()  # card
    CARD_TOO_OFTEN = auto()  # card, count, limit, decks
    ACE_OR_ARTICLE = auto()  # text
    SPADE_OR_PAIR = auto()  # text, rank
    HAND_IS_TOTAL = auto()  # text
    TOTAL_UNKNOWN = auto()  # text
    HAND_TOO_SHORT = auto()  # count
    HAND_BUST = auto()  # total
    HAND_NATURAL = auto()
    HAND_CHARLIE = auto()  # count
    HAND_STANDS_ON_21 = auto()
    UP_MISSING = auto()
    UP_NOT_SHOWN = auto()  # game
    UP_TOO_MANY = auto()  # count
    UP_GIVEN_TWICE = auto()  # first, second
    COUNTS_NOT_TEN = auto()  # count
    COUNT_MISSING = auto()  # card
    COUNT_NEGATIVE = auto()  # card
    COUNT_UNREADABLE = auto()  # card, text
    COUNT_TOO_LARGE = auto()  # card, count, limit
    UNSEEN_TOO_FEW = auto()  # pips, needed
    UNSEEN_ONLY_NATURAL = auto()
    CELL_UNKNOWN = auto()  # cell
    NO_DECISION = auto()
    NOTHING_TO_COUNT = auto()

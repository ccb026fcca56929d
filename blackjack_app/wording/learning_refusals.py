"""Why an answer in a lesson, a drill or the daily hands was refused."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.errors import Reason
from blackjack_app.services.learning_reasons import Declined

LEARNING_MESSAGES: dict[Reason, StrOrPromise] = {
    Declined.CHOICE_UNKNOWN: _("Choose one of the answers."),
    Declined.QUESTION_NOT_REACHED: _("Answer this question first."),
    Declined.CHECK_REPLACED: _("That answer was for an earlier try, and was not counted."),
    Declined.NO_RESULT: _("Only a scored day can go on the board."),
    Declined.COUNT_NOT_HALVES: _("Write the count as a whole number or with a half, such as −2, 2.5 or 2½."),
    Declined.PLAY_UNKNOWN: _("These rules and this system have no such index play."),
    Declined.TEST_NEVER_BETS: _(
        "With so many bots each shoe lasts one round, which this spread sits out. Choose fewer bots."
    ),
    Declined.TEST_MOVED_ON: _("The test had already moved on, so that click changed nothing."),
}

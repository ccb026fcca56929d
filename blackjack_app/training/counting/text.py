"""The words for the counting drills."""

from django.utils.translation import gettext as _

from blackjack_app.domain.cards import DECK
from blackjack_app.strategy.text.coach import signed_count, true_count_text
from blackjack_app.training.drills.queries.count_questions import TrayCountQuestion


def decks_text(decks: float | str) -> str:
    """`2½`."""
    whole, half = divmod(round(2 * float(decks)), 2)
    return f"{whole or ''}½" if half else str(whole)


def tray_working_text(question: TrayCountQuestion, answer: str) -> str:
    count = question.reading_behind(answer)
    decks = count.unseen_cards / len(DECK)
    facts = {
        "running": signed_count(count.running),
        "left": f"{decks:.2f}" if decks * 2 % 1 else decks_text(decks),
        "quotient": signed_count(true_count_text(count, 2).replace("−", "-")),
        "count": signed_count(count.to_play_by),
    }
    return _("%(running)s ÷ %(left)s decks = %(quotient)s, so play by %(count)s.") % facts


def seconds_text(milliseconds: int) -> str:
    return _("%(seconds)s s") % {"seconds": f"{milliseconds / 1000:.1f}"}

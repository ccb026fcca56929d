"""All that is lost with a guest who is left behind."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blackjack_app.models import MyCasino, Player
from blackjack_app.selectors.course import course_progress
from blackjack_app.selectors.daily import day_of, streak_of
from blackjack_app.selectors.players import open_wagers, present_seats
from blackjack_app.wording.money import won


def losses_of(guest: Player) -> list[str]:
    """Only what this guest has."""
    return [loss for loss in (*_at_tables(guest), *_in_tournaments(guest), *_learnt(guest)) if loss]


def _at_tables(guest: Player) -> list[str]:
    rounds = guest.wagers.settled().values("round").distinct().count()
    tables, hands = len(present_seats(guest).table_ids()), open_wagers(guest.pk).count()
    return [
        _("Its bankroll of %(balance)s") % {"balance": won(guest.bankroll.balance)},
        _counted(
            ngettext("Its history of %(count)s round", "Its history of %(count)s rounds", rounds), rounds
        ),
        _counted(ngettext("Its seat at %(count)s table", "Its seats at %(count)s tables", tables), tables),
        _counted(
            ngettext(
                "%(count)s open hand, which will stand", "%(count)s open hands, which will stand", hands
            ),
            hands,
        ),
    ]


def _in_tournaments(guest: Player) -> list[str]:
    entries = guest.entries.filter(removed_at=None)
    found = [
        (
            entries.filter(tournament__ended_at=None),
            _("Its tournament seat. In one that has started, it is ranked last."),
        ),
        (guest.hosted_tournaments.unfinished(), _("Its role as a tournament’s host")),
        (entries.filter(place__isnull=False), _("Its tournament results")),
    ]
    return [loss for rows, loss in found if rows.exists()]


def _learnt(guest: Player) -> list[str]:
    lessons, streak = len(course_progress(guest).passed), streak_of(guest, day_of(timezone.now()))
    found = [
        (guest.daily_results.exists(), _("Its daily results, and its place on the board")),
        (guest.drill_answers.exists(), _("Its drill answers and its mastery of the chart")),
        (guest.shoe_tests.exists(), _("Its test-outs")),
        (bool(guest.system), _("Its counting system")),
        (MyCasino.objects.filter(player=guest).exists(), _("The rules that it keeps as My casino")),
    ]
    return [
        _counted(ngettext("%(count)s passed lesson", "%(count)s passed lessons", lessons), lessons),
        _counted(
            ngettext("A daily streak of %(count)s day", "A daily streak of %(count)s days", streak), streak
        ),
        *(loss for has_it, loss in found if has_it),
    ]


def _counted(loss: str, count: int) -> str:
    return loss % {"count": f"{count:,}"} if count else ""

"""What a player has left unfinished, the most urgent first."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.translation import gettext as _

from blackjack_app.models import Tournament
from blackjack_app.models.labels import GAME_LABELS
from blackjack_app.tables.queries.visits import TableVisit
from blackjack_app.tournaments.queries.finding import TournamentSummary
from blackjack_app.training.course.presenters.next_step import NextStep


def unfinished(visits: Iterable[TableVisit], tournaments: Iterable[TournamentSummary]) -> list[NextStep]:
    """Where a clock runs, others are waiting."""
    ranked = [
        *((0 if each.status == Tournament.Status.RUNNING else 3, _tournament(each)) for each in tournaments),
        *((1 if each.table.kind.is_timed else 2, _hand(each)) for each in visits if each.has_open_hand),
    ]
    return [step for _rank, step in sorted(ranked, key=lambda each: each[0])]


def _tournament(tournament: TournamentSummary) -> NextStep:
    detail = f"{GAME_LABELS[tournament.rules.game]} · {tournament.status_label}"
    url = reverse("tournament", args=[tournament.code])
    return NextStep("tournament", _("Back to your tournament"), detail, url)


def _hand(visit: TableVisit) -> NextStep:
    detail = f"{visit.table.get_game_display()} · {visit.table.get_mode_display()}"
    return NextStep("hand", _("Finish your hand"), detail, visit.table.get_absolute_url())

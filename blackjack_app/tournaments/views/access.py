"""What every view of a tournament starts with. Whoever has its URL may look."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from blackjack_app.core.error_pages import error_page
from blackjack_app.core.http import is_htmx
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.models import Tournament
from blackjack_app.tournaments.queries.finding import find_tournament
from blackjack_app.tournaments.services import advancing, pausing

TournamentView = Callable[[VisitorRequest, Tournament], HttpResponse]


def at_tournament(
    action: TournamentView, *, is_screen: bool = False
) -> Callable[[VisitorRequest, str], HttpResponse]:
    """Give `action` the tournament, once it knows of its viewer and has taken a step that is due."""

    @never_cache
    @wraps(action)
    def view(request: VisitorRequest, code: str) -> HttpResponse:
        tournament, now = find_tournament(code), timezone.now()
        if tournament is None:
            return _no_tournament(request)
        # In play a television is no sign of an entrant: the host's laptop goes on when the Wi-Fi has failed.
        player = None if is_screen and tournament.started_at else request.visitor.player
        pausing.note_viewer(tournament=tournament, player=player, now=now)
        if advancing.advance_if_due(tournament=tournament, now=now):
            tournament.refresh_from_db()
        return action(request, tournament)

    return view


def _no_tournament(request: VisitorRequest) -> HttpResponse:
    if is_htmx(request):
        return HttpResponseClientRefresh()
    return error_page(404, _("No tournament here"), _("Check the link, or ask the host for it again."))

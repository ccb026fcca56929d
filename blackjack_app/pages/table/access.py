"""What every view of a table starts with: who may see it, who acts, and which step they answer."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player
from blackjack_app.pages.common.errors import not_yours
from blackjack_app.pages.common.fields import read_number
from blackjack_app.pages.common.htmx import is_htmx, send_to
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.selectors.state import TableState, load_state
from blackjack_app.selectors.tournaments import tournament_of_table
from blackjack_app.services import timeouts, tournaments
from blackjack_app.services.reasons import Denied
from blackjack_app.wording.refusals import explain

from .contest import belongs_elsewhere
from .display import may_see
from .rendering import after_change, reloaded

TableAction = Callable[[VisitorRequest, TableState], HttpResponse]


def at_table(action: TableAction) -> Callable[[VisitorRequest, str], HttpResponse]:
    """Give `action` the table if the visitor may see it, and show a refusal on the table as it now is."""

    @never_cache
    @wraps(action)
    def view(request: VisitorRequest, code: str) -> HttpResponse:
        # Before the player, so that the balance shown is never older than the table.
        state = load_state(code)
        if state is None or not may_see(state.table, request.visitor.player):
            return _no_table(request)
        player, now = request.visitor.player, timezone.now()
        if tournament := tournament_of_table(state.table):
            is_resumed = tournaments.note_viewer(tournament=tournament, player=player, now=now)
            if tournaments.advance_if_due(tournament=tournament, own_table=code, now=now) or is_resumed:
                state = reloaded(request, state)
            if belongs_elsewhere(tournament, state, player, now):
                return send_to(request, tournament.get_absolute_url())
        elif state.is_overdue(now):
            timeouts.try_to_expire(code=code, now=now)
            state = reloaded(request, state)
        try:
            return action(request, state)
        except RefusalError as refusal:
            return after_change(request, state, notice=explain(refusal))

    return view


def table_action(action: TableAction) -> Callable[[VisitorRequest, str], HttpResponse]:
    """A POST at a table. Without JavaScript its address can end up in the address bar, and be opened."""

    @at_table
    @wraps(action)
    def view(request: VisitorRequest, state: TableState) -> HttpResponse:
        return action(request, state) if request.method == "POST" else redirect(state.table)

    return view


def acting_player(request: VisitorRequest) -> Player:
    if player := request.visitor.player:
        return player
    raise RefusalError(Denied.NOT_SEATED)


def named_step(request: VisitorRequest) -> tuple[int, int]:
    """The round and the step that the request answers. 0 matches none."""
    return read_number(request.POST, "number") or 0, read_number(request.POST, "step") or 0


def _no_table(request: VisitorRequest) -> HttpResponse:
    """The same answer whether or not the table exists."""
    advice = _("That table is not open to you. If you logged in or out, it belongs to who you were before.")
    if not is_htmx(request):
        return not_yours(request, _("No table here"), advice)
    messages.warning(request, advice)
    return HttpResponseClientRedirect(reverse("lobby"), status=404)

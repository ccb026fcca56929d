"""What every view of a table starts with: who may see it, who acts, and which step they answer."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from blackjack_app.core.error_pages import not_yours
from blackjack_app.core.errors import explain
from blackjack_app.core.http import is_htmx, read_number, send_to
from blackjack_app.core.request_pools import TABLE_READS, TABLE_WRITES, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.models import Player
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.formats import format_of
from blackjack_app.tables.presenters.table import may_see
from blackjack_app.tables.queries.loading import cached_state, load_state
from blackjack_app.tables.queries.state import TableState
from blackjack_app.tables.services.play import require_turn

from .rendering import after_change

TableAction = Callable[[VisitorRequest, TableState], HttpResponse]

_MOVES = frozenset(Move)


def at_table(action: TableAction) -> Callable[[VisitorRequest, str], HttpResponse]:
    """Give `action` the table if the visitor may see it, and show a refusal on the table as it now is."""

    @wraps(action)
    def view(request: VisitorRequest, code: str) -> HttpResponse:
        response = answer(request, code)
        # As `never_cache`, without its parsing and formatting for every move.
        response["Cache-Control"] = "max-age=0, no-cache, no-store, must-revalidate, private"
        return response

    def answer(request: VisitorRequest, code: str) -> HttpResponse:
        # Before the player, so that the balance shown is never older than the table.
        state = _awaiting_this_move(request, code) or load_state(code)
        if state is None or not may_see(state.table, request.visitor.player):
            return _no_table(request)
        seen, player = state, request.visitor.player
        table_format, now = format_of(seen.table), timezone.now()
        state = table_format.on_visit(seen, player, now)
        if elsewhere := table_format.url_elsewhere(state, player, now):
            return send_to(request, elsewhere)
        if player and state is not seen:
            player.bankroll.refresh_from_db()
        try:
            return action(request, state)
        except RefusalError as refusal:
            return after_change(request, state, notice=explain(refusal))

    return request_pool(TABLE_READS, post=TABLE_WRITES)(view)


def _awaiting_this_move(request: VisitorRequest, code: str) -> TableState | None:
    """A step of a round never changes, and the lock checks that it is still open. So it needs no read."""
    known = cached_state(code)
    if request.method != "POST" or known is None or known.round is None or known.table.kind.is_public:
        return None
    is_a_move = request.path == known.table.get_absolute_url() and request.POST.get("move") in _MOVES
    player = request.visitor.player
    # A held player's grade also depends on a hint, which another process may have given.
    if not is_a_move or player is None or player.is_held_to_plays:
        return None
    number, step = named_step(request)
    try:
        require_turn(known, player, number=number, step=step)
    except RefusalError:
        return None  # Another process may have taken the steps before this one.
    return known


def table_action(action: TableAction) -> Callable[[VisitorRequest, str], HttpResponse]:
    """A POST at a table. Without JavaScript its URL can end up in the address bar, and be opened."""

    @at_table
    @wraps(action)
    def view(request: VisitorRequest, state: TableState) -> HttpResponse:
        return action(request, state) if request.method == "POST" else redirect(state.table)

    return view


def acting_player(request: VisitorRequest) -> Player:
    if player := request.visitor.player:
        return player
    raise RefusalError(TableError.NOT_SEATED)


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

"""Live tables: the host's controls, reactions, and the stream of versions."""

import json

from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from blackjack_app.core.http import read_number
from blackjack_app.core.rate_limits import client_ip_of
from blackjack_app.core.request_pools import TABLE_READS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.tables.presenters.live import live_version
from blackjack_app.tables.queries.state import TableState
from blackjack_app.tables.services import live

from .access import acting_player, table_action
from .rendering import after_change

POLL_MILLISECONDS = 1000


@request_pool(TABLE_READS)
@never_cache
@require_GET
def events(request: VisitorRequest, code: str) -> HttpResponse:
    """Send the table's version once.

    `casino.server.streams` keeps this response open and adds each later version, with `?changes` also what
    it changed. Under any other server it ends here, and the browser's reconnecting becomes polling.
    """
    version = live_version(code)
    if version is None:
        raise Http404
    viewer = request.session.session_key or client_ip_of(request)
    headers = {"X-Accel-Buffering": "no", "X-Stream-Viewer": salted_hmac("viewer", viewer).hexdigest()}
    if "changes" in request.GET:
        player = request.visitor.player
        who = (player.pk, request.session.session_key) if player else ()
        headers["X-Stream-Follower"] = json.dumps([request.LANGUAGE_CODE, get_token(request), *who])
    body = f"retry: {POLL_MILLISECONDS}\ndata: {version}\n\n"
    return HttpResponse(body, content_type="text/event-stream", headers=headers)


@table_action
def react(request: VisitorRequest, state: TableState) -> HttpResponse:
    reaction = request.POST.get("reaction", "")
    live.react(code=state.table.code, player=acting_player(request), reaction=reaction, now=timezone.now())
    return after_change(request, state)


@table_action
def free_seat(request: VisitorRequest, state: TableState) -> HttpResponse:
    seat_id = read_number(request.POST, "seat") or 0
    live.free_seat_of_another(
        code=state.table.code, host=acting_player(request), seat_id=seat_id, now=timezone.now()
    )
    return after_change(request, state)


@table_action
def set_listed(request: VisitorRequest, state: TableState) -> HttpResponse:
    is_listed = request.POST.get("listed") == "true"
    live.set_listed(
        code=state.table.code, host=acting_player(request), is_listed=is_listed, now=timezone.now()
    )
    return after_change(request, state)

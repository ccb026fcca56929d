"""The lobby, and the form for a table of one's own design."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackjack_app.core.errors import explain
from blackjack_app.core.http import read_number, with_status
from blackjack_app.core.rate_limits import client_ip_of
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.rules import CASINO, GAMES, rules_for
from blackjack_app.models.tables import MAX_BOTS
from blackjack_app.strategy.forms.setup import preset_context, setup_form
from blackjack_app.strategy.queries.my_casino import kept_rules, my_casino
from blackjack_app.tables.queries.visits import may_refill, visits
from blackjack_app.tables.services import names, tables
from blackjack_app.tournaments.queries.finding import tournaments_of
from blackjack_app.training.course.presenters.next_step import next_step

from .forms import NewTableForm
from .queries import listed_tables

_COVER_CARDS = HandState(parse_cards("AS KH"))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: VisitorRequest) -> HttpResponse:
    if request.method == "POST":
        return _play_solo(request)
    player = request.visitor.player
    tables_of_player = visits(player) if player else []
    kept = kept_rules(player)
    context = {
        "casino": kept or CASINO,
        "has_casino": kept is not None,
        "cover": _COVER_CARDS,
        "other_games": [rules for rules in GAMES.values() if rules is not CASINO],
        "unfinished": [visit for visit in tables_of_player if visit.has_open_hand],
        "visits": [visit for visit in tables_of_player if not visit.has_open_hand],
        "tournaments": tournaments_of(player, only_unfinished=True) if player else (),
        "next_step": next_step(player, now=timezone.now(), rules=kept),
        "listed": listed_tables(timezone.now()),
        "may_refill": player is not None and may_refill(player.bankroll),
        "most_bots": MAX_BOTS,
    }
    return render(request, "lobby/page.html", context)


def _play_solo(request: VisitorRequest) -> HttpResponse:
    try:
        rules = rules_for(request.POST.get("game", CASINO.game if "bots" in request.POST else ""))
        player, bots = request.visitor.ensure_player(), read_number(request.POST, "bots") or 0
        if rules.takes_options:
            rules = my_casino(player)
        return redirect(
            tables.open_or_resume_solo(
                player=player, rules=rules, bots=bots, client_ip=client_ip_of(request), now=timezone.now()
            )
        )
    except RefusalError as refusal:
        messages.error(request, explain(refusal))
        return redirect("lobby")


@request_pool(post=ODDS)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: VisitorRequest) -> HttpResponse:
    form, refused = setup_form(request, NewTableForm), None
    if form.is_valid():
        try:
            player = request.visitor.ensure_player()
            table = tables.open_table(
                player=player, client_ip=client_ip_of(request), now=timezone.now(), **form.table_options
            )
            names.adopt_seat_name(player=player, name=form.host_name)
            return redirect(table)
        except RefusalError as refusal:
            refused = refusal
            form.add_error(None, explain(refusal))
    context = {"form": form, **preset_context(request)}
    return with_status(render(request, "lobby/new_table.html", context), refused)

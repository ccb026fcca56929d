"""The ways into a tournament: opening one, playing bots, a short code, and the call to one's table."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from blackjack_app.core.errors import explain
from blackjack_app.core.http import with_status
from blackjack_app.core.rate_limits import client_ip_of
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.tournament import estimate_minutes
from blackjack_app.strategy.forms.setup import setup_form
from blackjack_app.strategy.services.preferences import follow_rules
from blackjack_app.tables.services.names import adopt_seat_name
from blackjack_app.tournaments.forms import FIELD_AT_FAULT, NewTournamentForm, ShortCodeForm
from blackjack_app.tournaments.queries.finding import summons_for
from blackjack_app.tournaments.services import entering, hosting

_PARTY_SIZES = (3, 7, 20)


@request_pool(post=ODDS)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: VisitorRequest) -> HttpResponse:
    form, refused = setup_form(request, NewTournamentForm), None
    if form.is_valid():
        try:
            host = request.visitor.ensure_player()
            tournament = hosting.open_tournament(
                host=host, client_ip=client_ip_of(request), now=timezone.now(), **form.choices
            )
            adopt_seat_name(player=host, name=form.cleaned_data["name"])
            follow_rules(player=host, rules=form.rules)
            return redirect(tournament)
        except RefusalError as refusal:
            refused = refusal
            form.add_error(FIELD_AT_FAULT.get(refusal.reason), explain(refusal))
    context = {"form": form, "estimates": _estimates(request)}
    return with_status(render(request, "tournament/new.html", context), refused)


@require_GET
def estimate(request: VisitorRequest) -> HttpResponse:
    return render(request, "tournament/_estimates.html", {"estimates": _estimates(request)})


@require_http_methods(["GET", "HEAD", "POST"])
def play_alone(request: VisitorRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            player = request.visitor.ensure_player()
            return redirect(
                hosting.play_alone(player=player, client_ip=client_ip_of(request), now=timezone.now())
            )
        except RefusalError as refusal:
            messages.error(request, explain(refusal))
    return redirect("friends")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join_by_code(request: VisitorRequest) -> HttpResponse:
    given = request.POST or request.GET
    form, refused = ShortCodeForm(given if "code" in given else None), None
    if form.is_valid():
        try:
            text, client_ip = form.cleaned_data["code"], client_ip_of(request)
            return redirect(entering.find_by_short_code(text=text, client_ip=client_ip, now=timezone.now()))
        except RefusalError as refusal:
            refused = refusal
            form.add_error("code", explain(refusal))
    return with_status(render(request, "tournament/join.html", {"form": form}), refused)


def _estimates(request: VisitorRequest) -> dict[int, int]:
    """Minutes by the number of people. Empty while a field that they depend on is wrong."""
    form = NewTournamentForm(request.POST or request.GET)
    names = ("hands", "bots", "turn_seconds")
    if any(name in form.errors for name in names):
        return {}
    chosen = {name: form.cleaned_data[name] for name in names}
    return {people: estimate_minutes(people=people, **chosen) for people in _PARTY_SIZES}


@never_cache
@require_safe
def summons(request: VisitorRequest) -> HttpResponse:
    """For `summons.js`, which stops asking at a 204."""
    found = summons_for(request.visitor.player, timezone.now())
    if found is None:
        return HttpResponse(status=204)
    return HttpResponse(render_to_string("tournament/_summons_link.html", {"summons": found}))

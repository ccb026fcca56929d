"""Keeping a set of rules, and what a rules form asks for while it is filled in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from blackjack_app.core.errors import explain
from blackjack_app.core.http import with_status
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.request_pools import ODDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import OPTIONS
from blackjack_app.strategy.forms.from_url import UrlRulesForm
from blackjack_app.strategy.forms.rules import RulesForm
from blackjack_app.strategy.forms.setup import MyCasinoForm, preset_context, setup_form, work_out_edges
from blackjack_app.strategy.services import calculations
from blackjack_app.strategy.services.preferences import forget_rules, keep_rules
from blackjack_app.strategy.text.rules import edge_text

_PLAIN_TEXT = "text/plain; charset=utf-8"


@request_pool(ODDS)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def edit_my_casino(request: VisitorRequest) -> HttpResponse:
    if "forget" in request.POST:
        return _forget(request)
    form, refused = setup_form(request, MyCasinoForm), None
    if form.is_valid():
        try:
            keep_rules(player=request.visitor.ensure_player(), rules=form.rules)
            messages.success(
                request, _("Kept. Tables, the chart and the lessons now start from your casino.")
            )
            return redirect("lobby")
        except RefusalError as refusal:
            refused = refusal
            form.add_error(None, explain(refusal))
    context = {"form": form, **preset_context(request)}
    return with_status(render(request, "lobby/my_casino.html", context), refused)


def _forget(request: VisitorRequest) -> HttpResponse:
    if player := request.visitor.player:
        forget_rules(player=player)
    messages.success(request, _("Your casino is forgotten."))
    return redirect("lobby")


@request_pool(ODDS)
@never_cache
@require_safe
def rule_edges(request: HttpRequest) -> HttpResponse:
    """For `rule-edges.js`."""
    form = RulesForm(request.GET)
    work_out_edges(request, form)
    return JsonResponse({"edge": form.edge_line, "choices": form.choice_labels})


@request_pool(ODDS)
@never_cache
@require_safe
def rule_shorthand(request: HttpRequest) -> HttpResponse:
    """For `shorthand.js`."""
    form = RulesForm(request.GET)
    options = {name: form[name].value() for name in OPTIONS}
    return JsonResponse(
        {"options": options, "reading": form.shorthand_reading, "problem": form.shorthand_problem}
    )


@request_pool(ODDS)
@never_cache
@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """The edge as a line of text, for `edge.js`."""
    form = UrlRulesForm(request.GET)
    if not form.is_valid():
        problems = (str(error) for errors in form.errors.values() for error in errors)
        return HttpResponse(" ".join(problems), _PLAIN_TEXT, status=400)
    try:
        value = calculations.solve_round_value(rules=form.rules, **rate_limit_key(request))
    except RefusalError as refusal:
        return with_status(HttpResponse(explain(refusal), _PLAIN_TEXT), refusal)
    return HttpResponse(edge_text(value, form.rules), _PLAIN_TEXT)

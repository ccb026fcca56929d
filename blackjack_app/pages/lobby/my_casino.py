"""The page on which a player keeps a set of rules."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import Game
from blackjack_app.pages.common.refusals import with_status
from blackjack_app.pages.common.rules_form import RulesForm
from blackjack_app.pages.common.setup_forms import preset_context, setup_form
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.services.my_casino import forget_rules, keep_rules
from blackjack_app.wording.refusals import explain


class MyCasinoForm(RulesForm):
    game = forms.ChoiceField(choices=[(Game.CASINO.value, "")], disabled=True)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_casino(request: VisitorRequest) -> HttpResponse:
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

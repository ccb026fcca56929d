"""The edges that a rules form shows. They are computed when asked for, never while a form is drawn."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app.domain.errors import RefusalError
from blackjack_app.services import calculations
from blackjack_app.wording.refusals import explain

from .rationing import asker
from .rules_form import RulesForm


def work_out_edges(request: HttpRequest, form: RulesForm) -> None:
    """Store the edges that the form shows. Where its own cannot be had, its line says why."""
    calculations.store_compared_values()
    options = form.shown_options
    if not options.is_valid():
        form.edge_line = " ".join(str(error) for errors in options.errors.values() for error in errors)
        return
    try:
        calculations.preview_round_value(rules=options.rules, **asker(request))
    except RefusalError as refusal:
        form.edge_line = explain(refusal)


@never_cache
@require_safe
def rule_edges(request: HttpRequest) -> HttpResponse:
    """For `rule-edges.js`."""
    form = RulesForm(request.GET)
    work_out_edges(request, form)
    return JsonResponse({"edge": form.edge_line, "choices": form.choice_labels})

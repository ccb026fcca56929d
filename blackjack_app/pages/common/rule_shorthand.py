"""How a line of shorthand reads, while it is typed. Nothing is computed for it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app.domain.rules import OPTIONS

from .rules_form import RulesForm


@never_cache
@require_safe
def rule_shorthand(request: HttpRequest) -> HttpResponse:
    """For `shorthand.js`."""
    form = RulesForm(request.GET)
    options = {name: form[name].value() for name in OPTIONS}
    return JsonResponse(
        {"options": options, "reading": form.shorthand_reading, "problem": form.shorthand_problem}
    )

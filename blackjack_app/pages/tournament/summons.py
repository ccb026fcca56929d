"""Calls an entrant to their table from any other page."""

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.selectors.tournaments import summons_for


@never_cache
@require_safe
def summons(request: VisitorRequest) -> HttpResponse:
    """For `summons.js`, which stops asking at a 204."""
    found = summons_for(request.visitor.player, timezone.now())
    if found is None:
        return HttpResponse(status=204)
    return HttpResponse(render_to_string("tournament/_summons_link.html", {"summons": found}))

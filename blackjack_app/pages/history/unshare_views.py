"""Taking back the link to a round."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from blackjack_app.pages.common.errors import not_yours
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.services.shared_links import take_back_link

from .review import review_of


@require_POST
def unshare(request: VisitorRequest, round_id: int) -> HttpResponse:
    player = request.visitor.player
    found = review_of(round_id, player.pk) if player else None
    if player is None or found is None:
        return not_yours(request, _("Nothing here"), _("There is no such round, or it is not yours to see."))
    take_back_link(record=found.record, player=player, now=timezone.now())
    messages.success(
        request, _("The old link no longer works. To share this round again, use the new one below.")
    )
    return redirect("review", round_id)

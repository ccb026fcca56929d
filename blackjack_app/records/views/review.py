"""The review of a finished round, for its player and for those whom they send its link."""

import re
from datetime import UTC

from django.contrib import messages
from django.core import signing
from django.db.models import Max
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from blackjack_app.core.error_pages import not_yours
from blackjack_app.core.sharing import shareable_url
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.models import Player, Round
from blackjack_app.records.presenters.review import Review, proof_of, review_of, review_of_everyone
from blackjack_app.records.services import take_back_link
from blackjack_app.tournaments.queries.finding import has_round

_SALT = "blackjack_app.shared_round"
_TOKEN = re.compile(r"(?P<round>[0-9]{1,18})\.(?P<player>[0-9]{1,18})\.[\w-]+")


@never_cache
@require_safe
def review(request: VisitorRequest, round_id: int) -> HttpResponse:
    player = request.visitor.player
    found = review_of(round_id, player.pk) if player else None
    if player is None or found is None:
        return not_yours(request, _("Nothing here"), _("There is no such round, or it is not yours to see."))
    token = _signer(found.round_row, player.pk).sign(f"{round_id}.{player.pk}")
    return _render(request, found, share_url=shareable_url(request, reverse("shared-round", args=[token])))


@never_cache
@require_safe
def shared_round(request: VisitorRequest, token: str) -> HttpResponse:
    claimed = _TOKEN.fullmatch(token)
    found = _shared_review(int(claimed["round"]), int(claimed["player"])) if claimed else None
    if claimed is None or found is None:
        raise Http404
    try:
        _signer(found.round_row, int(claimed["player"])).unsign(token)
    except signing.BadSignature:
        raise Http404 from None
    response = _render(request, found)
    response["X-Robots-Tag"] = "noindex"
    return response


@never_cache
@require_safe
def tournament_round(request: VisitorRequest, code: str, round_id: int) -> HttpResponse:
    found = review_of_everyone(round_id) if has_round(code, round_id) else None
    if found is None:
        raise Http404
    response = _render(request, found, tournament_code=code)
    response["X-Robots-Tag"] = "noindex"
    return response


def _shared_review(round_id: int, sharer_id: int) -> Review | None:
    """A guest's link goes on working when the round has become an account's."""
    sharer = Player.objects.filter(pk=sharer_id, closed_at=None).first()
    if sharer is None:
        return None
    found = review_of(round_id, sharer.pk)
    return review_of(round_id, sharer.merged_into_id) if found is None and sharer.merged_into_id else found


def _signer(round_row: Round, player_id: int) -> signing.Signer:
    wagers = round_row.wagers.filter(player=player_id) or round_row.wagers.filter(
        player__merged_guests=player_id
    )
    taken_back_at = wagers.aggregate(last=Max("link_taken_back_at"))["last"]
    renewal = taken_back_at.astimezone(UTC).isoformat() if taken_back_at else ""
    return signing.Signer(salt=_SALT + round_row.link_salt + renewal, sep=".")


def _render(
    request: VisitorRequest, found: Review, *, share_url: str = "", tournament_code: str = ""
) -> HttpResponse:
    """Only the owner gets `share_url`, and with it the way to the table, whose URL is its invitation."""
    context = {
        "review": found,
        "felt": found.felt,
        "rules": found.felt.rules,
        "proof": proof_of(found.round_row),
        "share_url": share_url,
        "tournament_code": tournament_code,
    }
    return render(request, "history/review.html", context)


@require_POST
def unshare(request: VisitorRequest, round_id: int) -> HttpResponse:
    player = request.visitor.player
    found = review_of(round_id, player.pk) if player else None
    if player is None or found is None:
        return not_yours(request, _("Nothing here"), _("There is no such round, or it is not yours to see."))
    take_back_link(round_row=found.round_row, player=player, now=timezone.now())
    messages.success(
        request, _("The old link no longer works. To share this round again, use the new one below.")
    )
    return redirect("review", round_id)

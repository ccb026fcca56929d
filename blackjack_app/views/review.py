"""The review of a finished round, for its player and for those whom they send its link."""

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackjack_app.models import Player
from blackjack_app.selectors.review import review_of

from .invitation import shareable_url
from .visitor import current_player

_SALT = "blackjack_app.shared_round"


@never_cache
@require_safe
def review(request: HttpRequest, round_id: int) -> HttpResponse:
    player = current_player(request)
    if player is None:
        raise Http404
    token = signing.Signer(salt=_SALT, sep=".").sign(f"{round_id}.{player.pk}")
    return _render(
        request, round_id, player.pk, share_url=shareable_url(request, reverse("shared-round", args=[token]))
    )


@never_cache
@require_safe
def shared_round(request: HttpRequest, token: str) -> HttpResponse:
    try:
        round_id, player_id = map(int, signing.Signer(salt=_SALT, sep=".").unsign(token).split("."))
    except signing.BadSignature:
        raise Http404 from None
    if not Player.objects.filter(pk=player_id, closed_at=None).exists():
        raise Http404
    response = _render(request, round_id, player_id)
    response["X-Robots-Tag"] = "noindex"
    return response


def _render(request: HttpRequest, round_id: int, player_id: int, *, share_url: str = "") -> HttpResponse:
    """Only the owner gets `share_url`, and with it the way to the table, whose address is its invitation."""
    found = review_of(round_id, player_id)
    if found is None:
        raise Http404
    context = {"review": found, "felt": found.felt, "rules": found.felt.rules, "share_url": share_url}
    return render(request, "coach/review.html", context)

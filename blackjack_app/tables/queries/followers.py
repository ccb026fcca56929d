"""The open pages that a table's changes are pushed to."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.sessions.models import Session

from blackjack_app.models import Player


@dataclass(frozen=True, slots=True)
class Follower:
    language: str
    csrf_token: str
    """Masked afresh for each stream, so that no two followers are equal."""
    player_id: int | None = None
    session_key: str | None = None


def players_of(followers: Collection[Follower]) -> dict[Follower, Player | None]:
    """Without those whose session has ended, as it does at a login or a logout."""
    known = [each for each in followers if each.player_id]
    sessions = set(
        Session.objects.filter(pk__in=[each.session_key for each in known]).values_list("pk", flat=True)
    )
    players = Player.objects.select_related("bankroll").in_bulk([each.player_id for each in known])
    return {
        each: players.get(each.player_id)
        for each in followers
        if each.player_id is None or each.session_key in sessions
    }

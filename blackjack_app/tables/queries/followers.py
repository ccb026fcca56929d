"""The open pages that a table's changes are pushed to."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from django.contrib.sessions.models import Session

from blackjack_app.core.fixed_sql import FixedQuery, arguments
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
    if not known:
        return dict.fromkeys(followers)
    session_query, player_query = _queries(len(known))
    sessions = {key for (key,) in session_query.values(*(str(each.session_key) for each in known))}
    players = {}
    for player, bankroll in player_query.instances(*(each.player_id or 0 for each in known)):
        player.bankroll, players[player.pk] = bankroll, player
    return {
        each: players.get(each.player_id)
        for each in followers
        if each.player_id is None or each.session_key in sessions
    }


@lru_cache(maxsize=16)
def _queries(count: int) -> tuple[FixedQuery, FixedQuery]:
    return (
        FixedQuery(Session.objects.filter(pk__in=arguments(count)).values_list("pk")),
        FixedQuery(Player.objects.select_related("bankroll").filter(pk__in=arguments(count))),
    )

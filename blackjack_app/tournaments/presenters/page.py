"""A tournament's page, as one viewer may see it."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest

from blackjack_app.core.sharing import invitation_to
from blackjack_app.domain.tournament import estimate_minutes, places_per_table, table_count
from blackjack_app.models import Player, Tournament
from blackjack_app.tournaments.queries.finding import AWAITS_A_REMATCH, open_rematch
from blackjack_app.tournaments.queries.overview import Overview
from blackjack_app.tournaments.queries.standings import Standing

ENTERED = "entered"


@dataclass(frozen=True, slots=True)
class TournamentEstimate:
    """What the tournament would be if it started now."""

    entrants: int
    tables: int
    places: int
    minutes: int


@dataclass(frozen=True, slots=True)
class Role:
    is_host: bool
    own: Standing | None

    @property
    def is_entered(self) -> bool:
        return self.own is not None and not self.own.is_removed

    @property
    def takes_part(self) -> bool:
        return self.is_host or self.is_entered


def role_of(tournament: Tournament, overview: Overview, player: Player | None) -> Role:
    if player is None:
        return Role(is_host=False, own=None)
    own = next((each for each in overview.standings if each.player_id == player.pk), None)
    return Role(tournament.host_id == player.pk, own)


def estimate_of(tournament: Tournament, overview: Overview) -> TournamentEstimate:
    count, bots = len(overview.standings), sum(each.is_bot for each in overview.standings)
    minutes = estimate_minutes(
        people=count - bots, bots=bots, hands=tournament.hands, turn_seconds=tournament.turn_seconds
    )
    return TournamentEstimate(count, table_count(count), places_per_table(count), minutes)


def may_still_change(tournament: Tournament, now: datetime) -> bool:
    if tournament.ended_at is None:
        return True
    if rematch := open_rematch(tournament):
        return rematch.started_at is None
    return now - tournament.ended_at < AWAITS_A_REMATCH


def layout_key(tournament: Tournament, role: Role, *, offer: object) -> str:
    """Stands for all of a page but its standings. When it changes, the whole page is loaded again."""
    standing = ENTERED if role.is_entered else "watching"
    return f"{tournament.status}-{standing}-{role.is_host:d}-{offer}"


def invitation_context(request: HttpRequest, tournament: Tournament) -> dict[str, object]:
    """What `tournament/_invitation.html` needs."""
    invitation = invitation_to(request, tournament)
    return {"invitation": invitation, "join_url": invitation.join_url}

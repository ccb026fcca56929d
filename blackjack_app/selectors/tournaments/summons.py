"""Whether a tournament wants a player who is on some other page."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q

from blackjack_app.models import Player

from .finding import seats_in_play

AWAITS_A_REMATCH = timedelta(hours=1)
"""How long after a tournament's end its entrants' pages keep asking whether there is one."""


@dataclass(frozen=True, slots=True)
class Summons:
    table_code: str | None
    """Where they are to play now. `None` while that may yet come."""


def summons_for(player: Player | None, now: datetime) -> Summons | None:
    """A tournament for one waits for its player, and so does one that is paused."""
    if player is None:
        return None
    entries = player.entries.filter(removed_at=None, tournament__is_solo=False)
    recent = entries.filter(Q(tournament__ended_at=None) | Q(tournament__ended_at__gt=now - AWAITS_A_REMATCH))
    if not recent.exists():
        return None
    seats = seats_in_play().filter(entrant__in=recent, entrant__tournament__paused_at=None)
    return Summons(seats.order_by("pk").values_list("seat__session__code", flat=True).last())

"""What a guest brings to an account, and how far its merge has come."""

from django.db.models import Q

from blackjack_app.models import Player, Seat, Transfer, Wager
from blackjack_app.models.tables import SeatQuerySet
from blackjack_app.tables.queries.visits import present_seats


def amount_moved(guest: Player) -> int:
    """Into the account's bankroll."""
    pair = Transfer.objects.filter(bankroll__player=guest, wager=None, kind=Transfer.Kind.MERGE)
    return -sum(pair.values_list("amount", flat=True))


def unmerged_seats(guest: Player) -> SeatQuerySet:
    """Those that the guest still sits in, or pays for."""
    return Seat.objects.filter(Q(player=guest) | Q(bankroll=guest.bankroll))


def waits_for_hands(guest: Player) -> bool:
    """Whether an open hand holds up each table that has yet to be merged."""
    seats = unmerged_seats(guest)
    in_play = Wager.objects.filter(seat__in=seats, profit=None).values("seat__session")
    return seats.exists() and not seats.exclude(session__in=in_play).exists()


def sit_together(guest: Player, account: Player) -> bool:
    """At a table, or in a tournament that is not over."""
    tables = present_seats(guest).filter(session__in=present_seats(account).values("session"))
    entries = guest.entries.filter(removed_at=None, tournament__ended_at=None)
    return tables.exists() or entries.filter(tournament__entrants__player=account).exists()

"""Closing an account. Names go; the ledger and the rounds, which others share, stay."""

from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, F, Model, Q, Value
from django.db.models.functions import Cast, Concat

from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import MyCasino, Player, Seat, User, Wager

from ._locking import touching_table
from ._transaction import write_transaction
from .reasons import Denied
from .tables import leave_all_tables
from .tournaments._entering import leave_all_tournaments
from .tournaments._names import erase_entries

# No name has a space, so a key that starts like this clashes with none.
_ERASED = "closed "


def leave_guest_behind(*, guest: Player, user: User, now: datetime) -> None:
    """On login. Nobody can act for the guest any more, and closing the account will erase them too."""
    with write_transaction():
        Player.objects.filter(pk=guest.pk).update(left_behind_by=user)
    leave_all_tables(player=guest, now=now)
    leave_all_tournaments(player=guest, now=now)


def close_account(*, player: Player, now: datetime) -> None:
    user = player.user
    if user and user.is_staff:
        raise RefusalError(Denied.STAFF_CANNOT_CLOSE)
    for guest in user.guests_left_behind.filter(user=None, closed_at=None) if user else ():
        close_account(player=guest, now=now)
    # The login goes last, so that an account whose closing was cut short can still be closed.
    _erase_at_tables(player, now)
    with write_transaction():
        _scrub_admin_log([row for row in (player, player.bankroll, user) if row], _stand_in(player))
        Player.objects.filter(pk=player.pk).update(
            name=_stand_in(player), user=None, left_behind_by=None, closed_at=now
        )
        MyCasino.objects.filter(player=player).delete()
        if user:
            user.delete()
    # Again: another device may have sat down meanwhile, and open pages must learn that the player is gone.
    _erase_at_tables(player, now)


def _stand_in(player: Player) -> str:
    """Rounds still need something to tell their seats apart by."""
    return f"#{player.pk}"


def _erase_at_tables(player: Player, now: datetime) -> None:
    leave_all_tables(player=player, now=now)
    leave_all_tournaments(player=player, now=now)
    erase_entries(player=player, now=now)
    seats, keys = Seat.objects.filter(player=player), Concat(Value(_ERASED), Cast(F("pk"), CharField()))
    for table_id in (seats.exclude(name_key__startswith=_ERASED) | seats.at_public_tables()).table_ids():
        with touching_table(table_id):
            seats.filter(session=table_id).update(name=_stand_in(player), name_key=keys)
            Wager.objects.filter(player=player, seat__session=table_id).update(name=_stand_in(player))


def _scrub_admin_log(rows: list[Model], stand_in: str) -> None:
    about = Q()
    for row in rows:
        about |= Q(content_type=ContentType.objects.get_for_model(row), object_id=str(row.pk))
    LogEntry.objects.filter(about).update(object_repr=stand_in)

"""Closing an account. Names go; the ledger and the rounds, which others share, stay."""

from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, F, Model, Q, Value
from django.db.models.functions import Cast, Concat

from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import GameSession, Player, Seat, Wager

from ._locking import touch_tables
from ._transaction import write_transaction
from .reasons import Denied
from .tables import leave_all_tables
from .timeouts import expire_tables_of


def close_account(*, player: Player, now: datetime) -> None:
    user = player.user
    if user and user.is_staff:
        raise RefusalError(Denied.STAFF_CANNOT_CLOSE)
    expire_tables_of(player=player, now=now)
    leave_all_tables(player=player, now=now)
    # Rounds still need something to tell their seats apart by.
    stand_in = f"#{player.pk}"
    with write_transaction():
        touch_tables(GameSession.objects.filter(pk__in=Seat.objects.filter(player=player).values("session")))
        # No name has a space, so this key clashes with none.
        keys = Concat(Value("closed "), Cast(F("pk"), CharField()))
        Seat.objects.filter(player=player).update(name=stand_in, name_key=keys)
        Wager.objects.filter(player=player).update(name=stand_in)
        _scrub_admin_log([row for row in (player, player.bankroll, user) if row], stand_in)
        Player.objects.filter(pk=player.pk).update(name=stand_in, user=None, closed_at=now)
        if user:
            user.delete()


def _scrub_admin_log(rows: list[Model], stand_in: str) -> None:
    about = Q()
    for row in rows:
        about |= Q(content_type=ContentType.objects.get_for_model(row), object_id=str(row.pk))
    LogEntry.objects.filter(about).update(object_repr=stand_in)

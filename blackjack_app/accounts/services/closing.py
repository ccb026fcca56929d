"""Closing an account. Names go; the ledger and the rounds, which others share, stay."""

from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, Q

from blackjack_app.accounts.errors import AccountError
from blackjack_app.core.policies import stand_in
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player
from blackjack_app.tables.services.tables import leave_all_tables
from blackjack_app.tournaments.services.entering import leave_all_tournaments

from .policies import POLICIES, batches


def close_account(*, player: Player, now: datetime) -> None:
    user = player.user
    if user and user.is_staff:
        raise RefusalError(AccountError.STAFF_CANNOT_CLOSE)
    for guest in user.guests_left_behind.filter(user=None, closed_at=None) if user else ():
        close_account(player=guest, now=now)
    # The login goes last, so that an account whose closing was cut short can still be closed.
    _erase(player, now)
    with write_transaction():
        _scrub_admin_log([row for row in (player, player.bankroll, user) if row], stand_in(player))
        Player.objects.filter(pk=player.pk).update(
            name=stand_in(player), face="", user=None, left_behind_by=None, closed_at=now
        )
        if user:
            user.delete()
    # Again: another device may have sat down meanwhile, and open pages must learn that the player is gone.
    _erase(player, now)


def _erase(player: Player, now: datetime) -> None:
    leave_all_tables(player=player, now=now)
    leave_all_tournaments(player=player, now=now)
    for batch in batches([policy for policy in POLICIES if policy.erase], player.pk):
        with batch.locked([player.pk], now=now):
            batch.erase(player)


def _scrub_admin_log(rows: list[Model], name: str) -> None:
    about = Q()
    for row in rows:
        about |= Q(content_type=ContentType.objects.get_for_model(row), object_id=str(row.pk))
    LogEntry.objects.filter(about).update(object_repr=name)

"""What a login does with the browser's guest: merges it into the account, or leaves it behind.

A merge is noted first, and then takes many transactions. Each may be repeated, by a ticker or by any request
of the account.
"""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from blackjack_app.accounts.queries import waits_for_hands
from blackjack_app.core.players import is_generated, player_of_user
from blackjack_app.core.policies import Lock, Merge
from blackjack_app.core.transactions import write_transaction
from blackjack_app.core.visitor import guest_acted, merge_is_unfinished
from blackjack_app.models import Player, User
from blackjack_app.tables.services.names import rename_solo_seats
from blackjack_app.tables.services.tables import leave_all_tables
from blackjack_app.tournaments.services.entering import leave_all_tournaments

from .policies import POLICIES, batches

PLACES_IN_A_STEP = 20
"""So many tables and tournaments move in one request or tick."""

_Status = Player.MergeStatus


def merge_guest(*, guest: Player, user: User, form_key: str = "", now: datetime) -> None:
    """A suspended guest is left behind: a login neither lifts its suspension nor passes it on."""
    if guest.is_suspended:
        leave_guest_behind(guest=guest, user=user, form_key=form_key, now=now)
        return
    account = player_of_user(user=user, name="" if is_generated(guest.name) else guest.name, now=now)
    with write_transaction():
        if _take(guest, user, form_key):
            Player.objects.filter(pk=guest.pk).update(merged_into=account, merge_status=_Status.MOVING)
            settings = _settings_to_take(guest, account)
            Player.objects.filter(pk=account.pk).update(has_unfinished_merge=True, **settings)
    _finish_login(guest, now)


def leave_guest_behind(*, guest: Player, user: User, form_key: str = "", now: datetime) -> None:
    """Nobody can act for the guest any more, and closing the account will erase them too."""
    with write_transaction():
        _take(guest, user, form_key)
    _finish_login(guest, now)


@receiver(merge_is_unfinished)
def finish_merges(*, account: Player, now: datetime, **_signal: Any) -> None:
    """Carry on those that were cut short, or that waited for a hand to end."""
    for guest in _unfinished(account).select_related("bankroll"):
        if not (guest.merge_status == _Status.WAITING and waits_for_hands(guest)):
            _advance_merge(Merge(guest, account, now))
    if not _unfinished(account).exists():
        _note_finished(account)


@receiver(guest_acted)
def follow_login(*, guest: Player, now: datetime, **_signal: Any) -> None:
    """After a guest's request, which may have taken a seat or a place just as the same browser logged in."""
    taken = Player.objects.filter(pk=guest.pk, left_behind_by__isnull=False).first()
    if taken and taken.merged_into:
        _advance_merge(Merge(taken, taken.merged_into, now))
    elif taken:
        _leave_everything(taken, now)


def _take(guest: Player, user: User, form_key: str) -> bool:
    """False if an earlier login has. The first to ask decides what becomes of the guest."""
    # A page that is sent again can meet a second guest, and a key names only one.
    is_free = not Player.objects.with_form_key(form_key).exists()
    untaken = Player.objects.active_guests().filter(pk=guest.pk)
    return bool(untaken.update(left_behind_by=user, form_key=form_key if is_free else ""))


def _settings_to_take(guest: Player, account: Player) -> dict[str, object]:
    """Those that the account has never chosen. The coach is set at a table."""
    counting = () if account.system else ("system", "plays", "is_held_to_plays")
    coaching = () if account.seats.exists() else ("coach", "count")
    looks = () if account.face else ("face",)
    return {name: getattr(guest, name) for name in (*counting, *coaching, *looks)}


def _finish_login(guest: Player, now: datetime) -> None:
    guest.refresh_from_db()
    if guest.merged_into:
        finish_merges(account=guest.merged_into, now=now)
    elif guest.left_behind_by_id:
        _leave_everything(guest, now)
    guest.refresh_from_db()


def _advance_merge(merge: Merge) -> None:
    if merge.account.is_suspended:
        _leave_everything(merge.guest, merge.now)  # The account may sit nowhere.
    # Entrants before seats, so that a stage which opens meanwhile seats the account.
    if not _merge_under(merge, Lock.PLAYER, Lock.TOURNAMENT, Lock.TABLE):
        return
    # All that the guest still has, it shares with the account.
    _leave_everything(merge.guest, merge.now)
    _merge_under(merge, Lock.TABLE)
    rename_solo_seats(merge.account)
    _merge_under(merge, Lock.BANKROLL)


def _merge_under(merge: Merge, *locks: Lock) -> bool:
    """Says whether it came to the end. A place that cannot move yet is not counted, so none holds it up."""
    moved = 0
    for batch in batches([policy for policy in POLICIES if policy.lock in locks], merge.guest.pk):
        if moved == PLACES_IN_A_STEP:
            return False
        with batch.locked([merge.guest.pk, merge.account.pk], now=merge.now):
            batch.merge(merge)
        moved += bool(batch.at) and not batch.has_rows_of(merge.guest.pk)
    return True


def _leave_everything(guest: Player, now: datetime) -> None:
    leave_all_tables(player=guest, now=now)
    leave_all_tournaments(player=guest, now=now)


def _unfinished(account: Player) -> QuerySet[Player]:
    return account.merged_guests.exclude(merge_status=_Status.DONE)


def _note_finished(account: Player) -> None:
    with write_transaction():
        # Locked before the second look, since another browser may be bringing in its own guest.
        row = Player.objects.select_for_update(no_key=True).get(pk=account.pk)
        row.has_unfinished_merge = _unfinished(account).exists()
        row.save(update_fields=["has_unfinished_merge"])

"""The bankroll, whose result is the last thing that a merge moves."""

from functools import partial

from django.db import transaction

from blackjack_app.core.ledger import net_result, post
from blackjack_app.core.policies import Lock, Merge, Policy, Rows
from blackjack_app.models import Bankroll, Player, Transfer
from blackjack_app.tables.services.money import tell_live_tables

from .queries import unmerged_seats


def _move_result(bankrolls: Rows, kept: Rows, merge: Merge) -> None:
    """The status changes in the same transaction as the balances, so the result moves once."""
    unfinished = Player.objects.filter(pk=merge.guest.pk).exclude(merge_status=Player.MergeStatus.DONE)
    if unmerged_seats(merge.guest).exists():
        unfinished.update(merge_status=Player.MergeStatus.WAITING)
    elif unfinished.update(merge_status=Player.MergeStatus.DONE):
        _post_pair(bankrolls.get(), kept.get(), merge)


def _post_pair(guests: Bankroll, accounts: Bankroll, merge: Merge) -> None:
    if amount := max(net_result(merge.guest), -accounts.balance):
        post(guests, Transfer.Kind.MERGE, -amount, now=merge.now)
        post(accounts, Transfer.Kind.MERGE, amount, now=merge.now)
        transaction.on_commit(partial(tell_live_tables, accounts.pk))


def _delete_with_grant(bankrolls: Rows) -> None:
    Transfer.objects.filter(bankroll__in=bankrolls, kind=Transfer.Kind.GRANT).delete()
    bankrolls.delete()


POLICIES = (
    Policy(model=Bankroll, lock=Lock.BANKROLL, merge=_move_result, erase=None, prune=_delete_with_grant),
    # It ties a guest's ledger to the account's. Closing reaches those guests by `left_behind_by`.
    Policy(model=Player, field="merged_into", lock=Lock.BANKROLL, merge=None, erase=None, prune=None),
)

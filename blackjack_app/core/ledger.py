"""The only code that changes a balance."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Sum

from blackjack_app.models import Bankroll, Player, Transfer

from .transactions import locking

NOT_A_RESULT = (Transfer.Kind.GRANT, Transfer.Kind.REFILL, Transfer.Kind.MERGE)
"""Any new guest gets the first two for nothing."""


def lock_bankrolls(ids: Iterable[int]) -> dict[int, Bankroll]:
    locking.send(Bankroll)
    # By id, so that two tables with the same players cannot wait on each other.
    locked = Bankroll.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {bankroll.pk: bankroll for bankroll in locked}


def lock_bankroll(bankroll_id: int) -> Bankroll:
    return lock_bankrolls([bankroll_id])[bankroll_id]


def post(bankroll: Bankroll, kind: Transfer.Kind, amount: int, *, now: datetime, **details: Any) -> Transfer:
    """Move `amount` into a bankroll that this transaction has locked."""
    bankroll.balance += amount
    bankroll.save(update_fields=["balance"])
    return Transfer.objects.create(
        bankroll=bankroll, kind=kind, amount=amount, balance_after=bankroll.balance, created_at=now, **details
    )


def net_result(guest: Player) -> int:
    """From play and from an admin's adjustments. A stake that is still on a table counts as paid."""
    ledger = Transfer.objects.filter(bankroll__player=guest).exclude(kind__in=NOT_A_RESULT)
    return int(ledger.aggregate(total=Sum("amount", default=0))["total"])


def adjustment_count(bankroll: Bankroll) -> int:
    return bankroll.transfers.filter(kind=Transfer.Kind.ADJUSTMENT).count()

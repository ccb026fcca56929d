"""The only code that changes a balance."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import Sum

from blackjack_app.models import Bankroll, Player, Transfer

from .fixed_sql import FixedQuery, arguments
from .pending_writes import PendingWrites
from .transactions import locking

NOT_A_RESULT = (Transfer.Kind.GRANT, Transfer.Kind.REFILL, Transfer.Kind.MERGE)
"""Any new guest gets the first two for nothing."""


def lock_bankrolls(ids: Iterable[int]) -> dict[int, Bankroll]:
    locking.send(Bankroll)
    wanted = list(ids)
    return {row.pk: row for (row,) in _locking_query(len(wanted)).instances(*wanted)} if wanted else {}


@cache
def _locking_query(count: int) -> FixedQuery:
    # By id, so that two tables with the same players cannot wait on each other.
    rows = Bankroll.objects.select_for_update(no_key=True)
    return FixedQuery(rows.filter(pk__in=arguments(count)).order_by("pk"))


def lock_bankroll(bankroll_id: int) -> Bankroll:
    return lock_bankrolls([bankroll_id])[bankroll_id]


def post(bankroll: Bankroll, kind: Transfer.Kind, amount: int, *, now: datetime, **details: Any) -> Transfer:
    """Move `amount` into a bankroll that this transaction has locked."""
    writes = PendingWrites()
    transfer = post_with(writes, bankroll, kind, amount, now=now, **details)
    writes.flush()
    return transfer


def post_with(
    writes: PendingWrites,
    bankroll: Bankroll,
    kind: Transfer.Kind,
    amount: int,
    *,
    now: datetime,
    **details: Any,
) -> Transfer:
    """The same, to be stored with the other `writes`."""
    bankroll.balance += amount
    transfer = Transfer(
        bankroll_id=bankroll.pk,
        kind=kind,
        amount=amount,
        balance_after=bankroll.balance,
        created_at=now,
        **details,
    )
    writes.change(bankroll, "balance")
    writes.add(transfer)
    return transfer


def net_result(guest: Player) -> int:
    """From play and from an admin's adjustments. A stake that is still on a table counts as paid."""
    ledger = Transfer.objects.filter(bankroll__player=guest).exclude(kind__in=NOT_A_RESULT)
    return int(ledger.aggregate(total=Sum("amount", default=0))["total"])


def adjustment_count(bankroll: Bankroll) -> int:
    return bankroll.transfers.filter(kind=Transfer.Kind.ADJUSTMENT).count()

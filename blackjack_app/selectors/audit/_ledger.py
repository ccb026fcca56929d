"""Every balance, from its transfers."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from blackjack_app.domain.money import STARTING_BALANCE
from blackjack_app.models import Bankroll, Transfer
from blackjack_app.selectors.records import BATCH_SIZE

from ._finding import Finding, Progress, differences


def audit_ledger(progress: Progress) -> Iterator[Finding]:
    # A bankroll is locked while it changes, so its transfers' keys are in the order of posting.
    columns = (f"transfers__{name}" for name in ("pk", "kind", "amount", "balance_after"))
    rows = Bankroll.objects.values_list("pk", "balance", *columns).order_by("pk", "transfers__pk")
    for (pk, balance), group in groupby(rows.iterator(BATCH_SIZE), lambda row: row[:2]):
        yield from _audit_bankroll(pk, balance, (row[2:] for row in group if row[2]), progress)


def _audit_bankroll(pk: int, balance: int, transfers: Iterable[Any], progress: Progress) -> Iterator[Finding]:
    total, last_balance, has_grant = 0, 0, False
    for transfer_id, kind, amount, after in transfers:
        row = f"Transfer {transfer_id}"
        total += amount
        # One wrong row is named once, and not again in every row after it.
        if after != total:
            yield from differences(row, balance_after=(after, last_balance + amount))
        if kind in (Transfer.Kind.GRANT, Transfer.Kind.REFILL) and after != STARTING_BALANCE:
            yield Finding(row, f"A {kind} should bring the balance to {STARTING_BALANCE}, not to {after}.")
        last_balance, has_grant = after, has_grant or kind == Transfer.Kind.GRANT
        progress(1)
    if not has_grant:
        yield Finding(f"Bankroll {pk}", "It has no starting grant.")
    yield from differences(f"Bankroll {pk}", balance=(balance, total))

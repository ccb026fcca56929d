"""Every merge's pair of transfers, from the guest's ledger."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum

from blackjack_app.models import Transfer
from blackjack_app.selectors.merges import NOT_A_RESULT

from ._finding import Finding, differences


def audit_merges() -> Iterator[Finding]:
    received: Counter[int] = Counter()
    sent: Counter[int] = Counter()
    merges = Transfer.objects.filter(wager=None, kind=Transfer.Kind.MERGE).select_related("bankroll__player")
    for row in merges.order_by("pk"):
        owner = row.bankroll.player
        if owner.merged_into_id is None:
            received[owner.pk] += row.amount
            continue
        sent[owner.merged_into_id] -= row.amount
        yield from _audit_amount(row)
    for pk in sorted(received.keys() | sent.keys()):
        yield from differences(f"Player {pk}", received_from_guests=(received[pk], sent[pk]))


def _audit_amount(row: Transfer) -> Iterator[Finding]:
    earlier = Transfer.objects.filter(bankroll=row.bankroll_id, pk__lt=row.pk)
    result = earlier.exclude(kind__in=NOT_A_RESULT).aggregate(total=Sum("amount", default=0))["total"]
    moved = -row.amount
    # A loss stops where the account is empty.
    if moved != result and not result < moved < 0:
        yield Finding(f"Transfer {row.pk}", f"It moves {moved}, and the guest's result was {result}.")
    if earlier.filter(kind=Transfer.Kind.MERGE).exists():
        yield Finding(f"Transfer {row.pk}", "The guest's result had been moved already.")

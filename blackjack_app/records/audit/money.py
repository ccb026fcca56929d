"""Every balance and stack from its transfers, and every merge's pair from the guest's ledger."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from django.db.models import Sum
from django.db.models.functions import Least

from blackjack_app.core.batches import BATCH_SIZE, grouped, key_batches
from blackjack_app.core.ledger import NOT_A_RESULT
from blackjack_app.domain.money import STARTING_BALANCE
from blackjack_app.models import Bankroll, ChipTransfer, EntrantSeat, Seat, Transfer
from blackjack_app.models.kinds import modes_where

from .finding import Finding, Progress, differences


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


def audit_stacks() -> Iterator[Finding]:
    in_chips = modes_where(lambda kind: kind.in_chips)
    for keys in key_batches(Seat.objects.filter(session__mode__in=in_chips)):
        ledger = grouped(ChipTransfer.objects.filter(seat__in=keys).order_by("pk"), lambda row: row.seat_id)
        links = EntrantSeat.objects.filter(seat__in=keys)
        # A latecomer starts with fewer chips than the tournament's, and nobody with more.
        starting = dict(links.values_list("seat", Least("starting_chips", "entrant__tournament__chips")))
        for seat in Seat.objects.filter(pk__in=keys).order_by("pk"):
            yield from _audit_stack(seat, ledger[seat.pk], starting.get(seat.pk))
    for seat in Seat.objects.filter(chips__isnull=False).exclude(session__mode__in=in_chips):
        yield Finding(f"Seat {seat.pk}", "It has chips outside a tournament.")


def _audit_stack(seat: Seat, transfers: Sequence[ChipTransfer], starting: int | None) -> Iterator[Finding]:
    total = last_stack = 0
    for row in transfers:
        total += row.amount
        # One wrong row is named once, and not again in every row after it.
        if row.stack_after != total:
            yield from differences(
                f"ChipTransfer {row.pk}", stack_after=(row.stack_after, last_stack + row.amount)
            )
        last_stack = row.stack_after
    granted = sum(row.amount for row in transfers if row.kind == ChipTransfer.Kind.GRANT)
    yield from differences(f"Seat {seat.pk}", starting_stack=(granted, starting), chips=(seat.chips, total))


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

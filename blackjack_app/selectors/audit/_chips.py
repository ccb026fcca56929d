"""Every stack, from its chip transfers."""

from collections.abc import Iterator, Sequence

from django.db.models.functions import Least

from blackjack_app.models import ChipTransfer, EntrantSeat, Seat
from blackjack_app.models.kinds import modes_where
from blackjack_app.selectors.records import grouped, key_batches

from ._finding import Finding, differences


def audit_chips() -> Iterator[Finding]:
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

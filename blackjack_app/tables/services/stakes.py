"""A wager and its money. Only this module knows what a seat pays from, or changes a stack."""

from datetime import datetime
from typing import assert_never

from django.db.models import Sum

from blackjack_app.core.ledger import post
from blackjack_app.models import ChipTransfer, Seat, Transfer, Wager
from blackjack_app.models.kinds import FundingSource
from blackjack_app.tables.formats import format_of
from blackjack_app.tables.queries.state import funds_of

from .locking import LockedTable


def add_wager(state: LockedTable, seat: Seat, bet: int, *, seed: str = "", now: datetime) -> None:
    wager = Wager.objects.create(
        round_id=state.round_row.pk,
        seat=seat,
        player_id=seat.player_id,
        name=seat.name,
        bet=bet,
        seed=seed,
        deal_order=format_of(state.table).deal_order_of(state, seat),
    )
    take_stake(state, wager, bet, step=0, now=now)
    state.wagers.append(wager)
    state.wagers.sort(key=lambda each: each.dealing_key)


def locked_funds(state: LockedTable, seat: Seat) -> int | None:
    """What the seat can stake, held still until the transaction ends."""
    return funds_of(seat, state.bankroll_of(seat))


def take_stake(state: LockedTable, wager: Wager, won: int, *, step: int, now: datetime) -> None:
    _move(state, wager, Transfer.Kind.STAKE, -won, step=step, now=now)


def pay_out(state: LockedTable, wager: Wager, won: int, *, now: datetime) -> None:
    _move(state, wager, Transfer.Kind.PAYOUT, won, now=now)


def refund(state: LockedTable, wager: Wager, *, now: datetime) -> int:
    """Give back all that the wager has staked, and say how much that was."""
    wager.status, wager.profit = Wager.Status.REFUNDED, 0
    wager.save(update_fields=["status", "profit"])
    ledger = wager.chip_transfers if wager.seat.funding_source is FundingSource.CHIPS else wager.transfers
    staked: int = -ledger.aggregate(total=Sum("amount", default=0))["total"]
    _move(state, wager, Transfer.Kind.REFUND, staked, now=now)
    return staked


def _move(
    state: LockedTable,
    wager: Wager,
    kind: Transfer.Kind,
    amount: int,
    *,
    step: int | None = None,
    now: datetime,
) -> None:
    if not amount:
        return
    match wager.seat.funding_source:
        case FundingSource.BANKROLL:
            bankroll = state.bankroll_of(wager.seat)
            assert bankroll is not None
            post(bankroll, kind, amount, wager=wager, step=step, now=now)
        case FundingSource.CHIPS:
            post_chips(wager.seat, kind, amount, wager=wager, step=step, now=now)
        case FundingSource.NOTHING:
            pass
        case unknown:
            assert_never(unknown)


def post_chips(
    seat: Seat, kind: str, amount: int, *, wager: Wager | None = None, step: int | None = None, now: datetime
) -> None:
    assert seat.chips is not None
    seat.chips += amount
    seat.save(update_fields=["chips"])
    ChipTransfer.objects.create(
        seat=seat, kind=kind, amount=amount, stack_after=seat.chips, wager=wager, step=step, created_at=now
    )

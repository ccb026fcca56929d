"""Seats, wagers, the host's role and the running sums, which move with the wagers that they add up."""

from django.db.models import CharField, F, Value
from django.db.models.functions import Cast, Concat

from blackjack_app.core.ledger import lock_bankrolls, net_result
from blackjack_app.core.policies import Lock, Merge, Policy, Rows, delete, move_host, stand_in
from blackjack_app.models import GameSession, MistakeSums, Player, Round, RoundSecret, RoundSums, Seat, Wager
from blackjack_app.models.sums import BLOCK_ROUNDS
from blackjack_app.tables.queries.sums import round_sums_of

# No name has a space, so a key that starts like this clashes with none.
_ERASED_KEY = Concat(Value("closed "), Cast(F("pk"), CharField()))


def _move_seats(seats: Rows, kept: Rows, merge: Merge) -> None:
    """Not while both sit at the table. The guest leaves it first, and its hand may have to be played out."""
    if not all(each.filter(left_at=None, session__ended_at=None).exists() for each in (kept, seats)):
        seats.update(player=merge.account)


def _pay_from_the_account(seats: Rows, _kept: Rows, merge: Merge) -> None:
    """A hand that the account could not have staked is played out on the guest's bankroll.

    Otherwise the stake would be forgiven as a loss, and then paid back with the winnings.
    """
    moved = seats.filter(player=merge.account)
    if not Wager.objects.filter(seat__in=moved, profit=None, bet__gt=0).exists() or _covers_stakes(merge):
        moved.update(bankroll=merge.account.bankroll)


def _covers_stakes(merge: Merge) -> bool:
    own = merge.account.bankroll.pk
    return lock_bankrolls([own, merge.guest.bankroll.pk])[own].balance + net_result(merge.guest) >= 0


def _move_with_their_seats(wagers: Rows, _kept: Rows, merge: Merge) -> None:
    wagers.filter(seat__player=merge.account).update(player=merge.account)


def _erase_seats(seats: Rows, player: Player) -> None:
    seats.update(name=stand_in(player), name_key=_ERASED_KEY)


def _erase_wagers(wagers: Rows, player: Player) -> None:
    wagers.update(name=stand_in(player))


def _delete_tables(tables: Rows) -> None:
    """Another player's seat or wager protects its table and round, and so stops this."""
    Seat.objects.bots().filter(session__in=tables).delete()
    RoundSecret.objects.filter(session__in=tables).delete()
    Round.objects.filter(session__in=tables).delete()
    tables.delete()


def _merge_round_sums(rows: Rows, kept: Rows, merge: Merge) -> None:
    """A block that both played in is summed afresh, since a round with both in it counts once."""
    rows = _whose_seats_have_moved(rows, merge)
    if shared := list(rows.filter(block__in=kept.values("block")).values_list("session", "block")):
        table_id, blocks = shared[0][0], {block for _table_id, block in shared}
        for each in (rows, kept):
            each.filter(block__in=blocks).delete()
        RoundSums.objects.bulk_create(_summed_afresh(merge.account, table_id, blocks))
    rows.update(player=merge.account)


def _summed_afresh(player: Player, table_id: int, blocks: set[int]) -> list[RoundSums]:
    wagers = Wager.objects.settled().filter(player=player, round__session=table_id)
    in_blocks = wagers.alias(block=F("round__number") / BLOCK_ROUNDS).filter(block__in=blocks)
    return round_sums_of(in_blocks)


def _merge_mistake_sums(rows: Rows, kept: Rows, merge: Merge) -> None:
    rows = _whose_seats_have_moved(rows, merge)
    if shared := {row.cell: row for row in rows.filter(cell__in=kept.values("cell")).select_related("worst")}:
        totals = [
            _added(row, shared[row.cell]) for row in kept.filter(cell__in=shared).select_related("worst")
        ]
        MistakeSums.objects.bulk_update(totals, ["times", "cost", "worst"])
        rows.filter(cell__in=shared).delete()
    rows.update(player=merge.account)


def _added(row: MistakeSums, other: MistakeSums) -> MistakeSums:
    row.times, row.cost = row.times + other.times, row.cost + other.cost
    row.worst = max(row.worst, other.worst, key=lambda each: (each.cost, each.pk))
    return row


def _whose_seats_have_moved(rows: Rows, merge: Merge) -> Rows:
    return rows.exclude(session__in=Seat.objects.filter(player=merge.guest).values("session"))


POLICIES = (
    Policy(model=Seat, lock=Lock.TABLE, via="session", merge=_move_seats, erase=_erase_seats, prune=delete),
    Policy(
        model=Seat,
        field="bankroll__player",
        lock=Lock.TABLE,
        via="session",
        merge=_pay_from_the_account,
        erase=None,
        prune=delete,
    ),
    Policy(
        model=Wager,
        lock=Lock.TABLE,
        via="seat__session",
        merge=_move_with_their_seats,
        erase=_erase_wagers,
        prune=None,
    ),
    Policy(
        model=GameSession,
        field="host",
        lock=Lock.TABLE,
        via="pk",
        merge=move_host,
        erase=None,
        prune=_delete_tables,
    ),
    Policy(model=RoundSums, lock=Lock.TABLE, via="session", merge=_merge_round_sums, erase=None, prune=None),
    Policy(
        model=MistakeSums, lock=Lock.TABLE, via="session", merge=_merge_mistake_sums, erase=None, prune=None
    ),
)

"""The running sums. They move in the same transaction as the wagers that they add up."""

from django.db.models import F

from blackjack_app.models import MistakeSums, Player, RoundSums, Seat, Wager
from blackjack_app.models.sums import BLOCK_ROUNDS
from blackjack_app.selectors.sums import round_sums_of

from ._policy import Lock, Merge, Policy, Rows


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
    Policy(model=RoundSums, lock=Lock.TABLE, via="session", merge=_merge_round_sums, erase=None, prune=None),
    Policy(
        model=MistakeSums, lock=Lock.TABLE, via="session", merge=_merge_mistake_sums, erase=None, prune=None
    ),
)

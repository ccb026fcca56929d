"""Seats, wagers and the host's role."""

from django.db.models import CharField, F, Value
from django.db.models.functions import Cast, Concat

from blackjack_app.models import GameSession, Player, Round, RoundSecret, Seat, Wager
from blackjack_app.selectors.merges import net_result
from blackjack_app.services._ledger import lock_bankrolls

from ._policy import Lock, Merge, Policy, Rows, delete, move_host, stand_in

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
)

"""Runs every feature's policies on a player's rows, in transactions that each take one lock."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from typing import assert_never

from django.db.models import F

from blackjack_app.core.ledger import lock_bankrolls
from blackjack_app.core.policies import Lock, Merge, Policy, Rows
from blackjack_app.core.transactions import write_transaction
from blackjack_app.models import Bankroll, Player, Tournament
from blackjack_app.tables.services.locking import touching_table

_FEATURES = ("strategy", "training", "tournaments", "tables", "accounts")
POLICIES: tuple[Policy, ...] = tuple(
    policy for feature in _FEATURES for policy in import_module(f"blackjack_app.{feature}.policies").POLICIES
)
"""One for each foreign key to `Player`. Those that share a lock run in this order, in one transaction."""


@dataclass(frozen=True, slots=True)
class Batch:
    lock: Lock
    policies: Sequence[Policy]
    at: int = 0
    """The id of the table or the tournament, if that is the lock."""

    def locked(self, player_ids: Sequence[int], *, now: datetime) -> AbstractContextManager[None]:
        match self.lock:
            case Lock.PLAYER:
                return _holding_players(player_ids)
            case Lock.TOURNAMENT:
                return _touching_tournament(self.at, now)
            case Lock.TABLE:
                return touching_table(self.at)
            case Lock.BANKROLL:
                return _holding_bankrolls(player_ids)
            case unknown:
                assert_never(unknown)

    def merge(self, merge: Merge) -> None:
        for policy in self.policies:
            if policy.merge:
                policy.merge(self._rows(policy, merge.guest.pk), self._rows(policy, merge.account.pk), merge)

    def erase(self, player: Player) -> None:
        for policy in self.policies:
            if policy.erase:
                policy.erase(self._rows(policy, player.pk), player)

    def prune(self, player_id: int) -> None:
        for policy in self.policies:
            if policy.prune:
                policy.prune(self._rows(policy, player_id))

    def has_rows_of(self, player_id: int) -> bool:
        return any(self._rows(policy, player_id).exists() for policy in self.policies)

    def _rows(self, policy: Policy, player_id: int) -> Rows:
        rows = policy.rows_of(player_id)
        return rows.filter(**{policy.via: self.at}) if policy.via else rows


def batches(policies: Sequence[Policy], player_id: int) -> Iterator[Batch]:
    """One for each table and tournament at which the player has such rows, and one for each other lock."""
    for lock in Lock:
        sharing = [policy for policy in policies if policy.lock is lock]
        if lock in (Lock.TABLE, Lock.TOURNAMENT):
            yield from (Batch(lock, sharing, at) for at in _places(sharing, player_id))
        elif sharing:
            yield Batch(lock, sharing)


def _places(policies: Sequence[Policy], player_id: int) -> list[int]:
    """The latest first, since that is where the player will look next."""
    found = (policy.rows_of(player_id).values_list(policy.via, flat=True).distinct() for policy in policies)
    return sorted({pk for ids in found for pk in ids}, reverse=True)


@contextmanager
def _holding_players(ids: Sequence[int]) -> Iterator[None]:
    with write_transaction():
        list(Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk").values("pk"))
        yield


@contextmanager
def _holding_bankrolls(player_ids: Sequence[int]) -> Iterator[None]:
    with write_transaction():
        lock_bankrolls(list(Bankroll.objects.filter(player__in=player_ids).values_list("pk", flat=True)))
        yield


@contextmanager
def _touching_tournament(pk: int, now: datetime) -> Iterator[None]:
    """`changing_tournament` would save its own copy over a change made straight to the row."""
    with write_transaction():
        Tournament.objects.filter(pk=pk).update(version=F("version") + 1, changed_at=now)
        yield

"""What becomes of a player's rows at a merge, a closing or a pruning. Each feature states its own."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Any

from django.db.models import Model, QuerySet

from blackjack_app.models import Player

Rows = QuerySet[Any]


class Lock(Enum):
    """What holds a row still while it changes."""

    PLAYER = auto()
    TOURNAMENT = auto()
    TABLE = auto()
    BANKROLL = auto()


@dataclass(frozen=True, slots=True)
class Merge:
    guest: Player
    account: Player
    now: datetime


Merger = Callable[[Rows, Rows, Merge], object]
"""Is given the guest's rows and the account's, under one lock. A second call must change nothing."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    model: type[Model]
    field: str = "player"
    lock: Lock
    via: str = ""
    """The lookup from a row to its table's or tournament's id, if that is its lock."""
    merge: Merger | None
    """`None` if a guest has no such rows."""
    erase: Callable[[Rows, Player], object] | None
    """`None` if the rows hold no name, and stay."""
    prune: Callable[[Rows], object] | None
    """`None` if such a row shows that the guest played, and so keeps them."""

    def rows_of(self, player_id: int) -> Rows:
        return self.model._base_manager.filter(**{self.field: player_id})


def move(rows: Rows, _kept: Rows, merge: Merge) -> None:
    rows.update(player=merge.account)


def move_host(rows: Rows, _kept: Rows, merge: Merge) -> None:
    rows.update(host=merge.account)


def keep_the_accounts(rows: Rows, kept: Rows, merge: Merge) -> None:
    """For a row of which a player has one at most, or one in each table or tournament."""
    if kept.exists():
        rows.delete()
    rows.update(player=merge.account)


def delete(rows: Rows, _player: Player | None = None) -> None:
    rows.delete()


def stand_in(player: Player) -> str:
    """For an erased name. Rounds still need something to tell their seats apart by."""
    return f"#{player.pk}"

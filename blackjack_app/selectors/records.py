"""Stored rounds in bulk. They are read by key in batches, so memory stays flat and time linear."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import QuerySet

from blackjack_app.models import GameSession, Round, Wager
from blackjack_app.models.rounds import DEALING_ORDER

BATCH_SIZE = 500

T = TypeVar("T")
K = TypeVar("K")


@dataclass(frozen=True, slots=True)
class StoredRound:
    record: Round
    table: GameSession
    wagers: list[Wager]
    """In dealing order, with those that were refunded."""

    @property
    def dealt_to(self) -> list[Wager]:
        return [wager for wager in self.wagers if wager.status != Wager.Status.REFUNDED]


def key_batches(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """The rows' keys, rising. No cursor or transaction stays open between two batches."""
    keys, last = rows.prefetch_related(None).order_by("pk").values_list("pk", flat=True), 0
    while batch := list(keys.filter(pk__gt=last)[:BATCH_SIZE]):
        yield batch
        last = batch[-1]


def stored_rounds(ids: Collection[int]) -> list[StoredRound]:
    """These rounds, in this order."""
    records = Round.objects.in_bulk(ids)
    tables = GameSession.objects.in_bulk({record.session_id for record in records.values()})
    found = Wager.objects.filter(round__in=ids).order_by(*DEALING_ORDER, "pk")
    wagers = grouped(found, lambda wager: wager.round_id)
    return [StoredRound(records[pk], tables[records[pk].session_id], wagers[pk]) for pk in ids]


def grouped(rows: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    """Several times faster than `prefetch_related`, which builds a query set for each row."""
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups

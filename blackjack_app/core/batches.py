"""Rows in bulk. They are read by key in batches, so memory stays flat and time linear."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from django.db.models import QuerySet

BATCH_SIZE = 500

T = TypeVar("T")
K = TypeVar("K")


def key_batches(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """The rows' keys, rising. No cursor or transaction stays open between two batches."""
    keys, last = rows.prefetch_related(None).order_by("pk").values_list("pk", flat=True), 0
    while batch := list(keys.filter(pk__gt=last)[:BATCH_SIZE]):
        yield batch
        last = batch[-1]


def grouped(rows: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    """Several times faster than `prefetch_related`, which builds a query set for each row."""
    groups: defaultdict[K, list[T]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups

"""The running sums, from the wagers and decisions. A block's days are added up: a time zone can change."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import isclose
from typing import Any

from django.db.models import Count, Max, Sum

from blackjack_app.models import Decision, GameSession, MistakeSums, RoundSums, Wager
from blackjack_app.models.sums import BLOCK_ROUNDS
from blackjack_app.selectors.records import key_batches
from blackjack_app.selectors.sums import Sums, summed_rounds, total_of

from ._finding import Finding, differences

_Totals = Mapping[tuple[Any, ...], tuple[float, ...]]


def audit_sums() -> Iterator[Finding]:
    for tables in key_batches(GameSession.objects.all()):
        yield from audit_sums_of(tables)


def audit_sums_of(tables: list[int]) -> Iterator[Finding]:
    stored = RoundSums.objects.filter(session__in=tables).values_list("session", "player", "block")
    totals = _keyed(stored.annotate(*map(Sum, Sums._fields)))
    yield from _compared("RoundSums", Sums._fields, totals, _due(tables))
    yield from _audit_mistakes(tables)


def _due(tables: list[int]) -> _Totals:
    wagers = Wager.objects.settled().of_people().filter(round__session__in=tables)
    rounds = summed_rounds(wagers.order_by("round__session", "player", "round__number"))
    blocks = groupby(rounds, key=lambda each: (each.table_id, each.player_id, each.number // BLOCK_ROUNDS))
    return {key: total_of(each.sums for each in block) for key, block in blocks}


def _audit_mistakes(tables: list[int]) -> Iterator[Finding]:
    stored = MistakeSums.objects.filter(session__in=tables)
    made = Decision.objects.counted_mistakes().filter(
        round__session__in=tables, wager__status=Wager.Status.SETTLED
    )
    due = made.values_list("round__session", "wager__player", "cell").annotate(
        Count("pk"), Sum("cost"), Max("cost")
    )
    columns = stored.values_list("session", "player", "cell", "times", "cost", "worst__cost")
    yield from _compared("MistakeSums", ("times", "cost", "worst"), _keyed(columns), _keyed(due))


def _keyed(rows: Any) -> _Totals:
    return {row[:3]: row[3:] for row in rows}


def _compared(model: str, names: tuple[str, ...], stored: _Totals, due: _Totals) -> Iterator[Finding]:
    nothing = (0,) * len(names)
    for key in sorted(stored.keys() | due.keys()):
        pairs = zip(stored.get(key, nothing), due.get(key, nothing), strict=True)
        row = "{} of table {}, player {}, at {!r}".format(model, *key)
        unequal = {
            name: pair
            for name, pair in zip(names, pairs, strict=True)
            if not isclose(*pair, rel_tol=1e-13, abs_tol=0.5)
        }
        yield from differences(row, **unequal)

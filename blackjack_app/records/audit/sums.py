"""The seats' scores and the running sums. A block's days are added up: a time zone can change."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import isclose
from typing import Any

from django.db.models import Count, Max, Q, Sum

from blackjack_app.core.batches import key_batches
from blackjack_app.domain.moves import Outcome
from blackjack_app.models import Decision, GameSession, Hand, MistakeSums, RoundSums, Seat, Wager
from blackjack_app.models.sums import BLOCK_ROUNDS
from blackjack_app.tables.queries.sums import Sums, summed_rounds, total_of

from .finding import Finding, Progress, differences

_WON, _PUSHED = Q(outcome__in=[Outcome.WIN, Outcome.BLACKJACK]), Q(outcome=Outcome.PUSH)
_COUNTS = {"wins": _WON, "pushes": _PUSHED, "losses": ~_WON & ~_PUSHED}
_SUMS = ("profit", "counted_moves", "mistakes")

_Totals = Mapping[tuple[Any, ...], tuple[float, ...]]


def audit_seats(progress: Progress) -> Iterator[Finding]:
    for keys in key_batches(Seat.objects.all()):
        due = scores_of(keys)
        for seat in Seat.objects.filter(pk__in=keys).order_by("pk"):
            columns = {name: (getattr(seat, name), score) for name, score in due[seat.pk].items()}
            yield from differences(f"Seat {seat.pk}", **columns)
        progress(len(keys))


def scores_of(keys: list[int]) -> dict[int, dict[str, int]]:
    wagers = Wager.objects.filter(seat__in=keys, status=Wager.Status.SETTLED).values_list("seat")
    hands = Hand.objects.filter(wager__seat__in=keys).values_list("wager__seat")
    scores: dict[int, dict[str, int]] = {key: dict.fromkeys((*_SUMS, *_COUNTS), 0) for key in keys}
    for seat, *sums in wagers.annotate(*map(Sum, _SUMS)):
        scores[seat].update(zip(_SUMS, sums, strict=True))
    for seat, *counts in hands.annotate(**{name: Count("pk", filter=test) for name, test in _COUNTS.items()}):
        scores[seat].update(zip(_COUNTS, counts, strict=True))
    return scores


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

"""What `RoundSums` holds, and the same worked out from the rounds themselves."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import combinations, groupby
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from blackjack_app.models import Decision, Wager


class PlayedHand(NamedTuple):
    bet: int
    profit: int
    counted_moves: int
    mistakes: int
    mistake_cost: int


class Sums(NamedTuple):
    """Each is a column of `RoundSums`."""

    rounds: int
    bets: int
    bet_squares: float
    bet_products: float
    profit: int
    counted_moves: int
    mistakes: int
    mistake_cost: int


class SummedRound(NamedTuple):
    table_id: int
    player_id: int
    number: int
    dealt_at: datetime
    ended_at: datetime
    sums: Sums


def sums_of_round(hands: Sequence[PlayedHand]) -> Sums:
    """One person's hands in one round."""
    bets, *others = zip(*hands, strict=True)
    products = sum(one * other for one, other in combinations(bets, 2))
    return Sums(1, sum(bets), sum(bet**2 for bet in bets), products, *map(sum, others))


def total_of(parts: Iterable[Sums]) -> Sums:
    return Sums(*map(sum, zip(*parts, strict=True)))


def summed_rounds(wagers: QuerySet[Wager]) -> Iterator[SummedRound]:
    """For each person in each round. The wagers must be settled, and a person's in a round adjacent."""
    costs = Decision.objects.counted_mistakes().filter(wager=OuterRef("pk")).values("wager")
    cost = Coalesce(Subquery(costs.annotate(total=Sum("cost")).values("total")), 0)
    whose = ("round__session", "player", "round__number", "round__dealt_at", "round__finished_at")
    rows = wagers.annotate(mistake_cost=cost).values_list(*whose, *PlayedHand._fields).iterator()
    for key, hands in groupby(rows, key=lambda row: row[: len(whose)]):
        sums = sums_of_round([PlayedHand(*row[len(whose) :]) for row in hands])
        yield SummedRound._make((*key, sums))

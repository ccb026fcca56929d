"""How much of a player's result was the house edge, their mistakes, and luck.

Rows are read once, in order, and only a fixed number of points is kept, so memory does not grow with play.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations, groupby
from typing import TypeVar

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from blackjack_app.domain.rules import Game, Rules
from blackjack_app.models import Decision, Player, Seat, Transfer, Wager
from blackjack_app.selectors.questions import HandQuestion
from blackjack_app.selectors.simulations import stored_deviations

T = TypeVar("T")

MOST_POINTS = 240
ACCURACY_POINTS = 30
LEAST_MOVES_FOR_A_POINT = 30
COSTLIEST_SHOWN = 8

# Of one round's profit, in first bets, for rules that the lab has not simulated.
# `docs/reference/odds-method.md` says how they were measured.
STANDARD_DEVIATIONS: Mapping[str, float] = {Game.CASINO: 1.14, Game.PARTY: 0.99}
# Of two hands in one round, which tend to win and lose together since they face the same dealer.
COVARIANCES: Mapping[str, float] = {Game.CASINO: 0.48, Game.PARTY: 0.35}


@dataclass(frozen=True, slots=True)
class Luck:
    """The totals after some number of rounds."""

    rounds: int = 0
    profit: int = 0
    edge: float = 0
    """What the bets were worth under best play."""
    mistakes: int = 0
    variance: float = 0

    @property
    def expected(self) -> int:
        return round(self.edge) - self.mistakes

    @property
    def luck(self) -> int:
        return self.profit - self.expected

    @property
    def band(self) -> float:
        return 2 * math.sqrt(self.variance)


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Of a run of moves, the last of which was move number `until`."""

    until: int
    moves: int
    mistakes: int

    @property
    def share(self) -> float:
        return 1 - self.mistakes / self.moves


@dataclass(frozen=True, slots=True)
class CostlyCell:
    """The mistakes in one cell of one game's chart, or in its insurance."""

    question: HandQuestion
    """The costliest of them."""
    times: int
    cost: int


def own_tables(player: Player) -> dict[int, Rules]:
    """The rules at each seat where the player has played a round for themselves."""
    seats = Seat.objects.in_stats().filter(player=player).exclude(wins=0, pushes=0, losses=0)
    return {seat.pk: seat.session.rules for seat in seats.select_related("session").iterator()}


def luck_over_time(player: Player, seats: Mapping[int, Rules], values: Mapping[Rules, float]) -> list[Luck]:
    """`values` has the worth of a round off the top, for each rule set with bets among `seats`."""
    costs = (
        _mistakes().filter(wager=OuterRef("pk")).values("wager").annotate(total=Sum("cost")).values("total")
    )
    wagers = _own_wagers(player).filter(bet__gt=0).annotate(cost=Subquery(costs))
    rows = wagers.values_list("round_id", "seat_id", "bet", "profit", "cost").iterator()
    # A seat is missing if its first round ended while this page was being made.
    known = (row for row in rows if row[1] in seats)

    deviations = stored_deviations(values.keys())

    def totals() -> Iterator[Luck]:
        yield (last := Luck())
        # A round's bets are placed together under the bankroll's lock, so they follow each other.
        for _round, hands in groupby(known, key=lambda row: row[0]):
            _rounds, seat_ids, bets, profits, costs = zip(*hands, strict=True)
            rules = seats[seat_ids[0]]
            last = Luck(
                last.rounds + 1,
                last.profit + sum(profits),
                last.edge + sum(bets) * values[rules],
                last.mistakes + sum(cost or 0 for cost in costs),
                last.variance + round_variance(rules.game, bets, deviations.get(rules)),
            )
            yield last

    return thinned(totals())


def round_variance(game: str, bets: Sequence[int], deviation: float | None = None) -> float:
    alone = sum((bet * (deviation or STANDARD_DEVIATIONS[game])) ** 2 for bet in bets)
    together = sum(one * other for one, other in combinations(bets, 2))
    return alone + 2 * COVARIANCES[game] * together


def balance_over_time(player: Player) -> list[tuple[datetime, int]]:
    """The balance after each round, refill and adjustment, with whatever was still on a table."""
    # A stake is not money lost: a wager counts once it is over, by its profit, at its last transfer.
    later = Transfer.objects.filter(wager=OuterRef("wager"), pk__gt=OuterRef("pk"))
    counted = Q(wager=None) | Q(~Exists(later), wager__profit__isnull=False)
    ledger = Transfer.objects.filter(counted, bankroll=player.bankroll).order_by("id")
    rows = ledger.values_list(
        "pk", "wager__round", "created_at", Coalesce("wager__profit", "amount")
    ).iterator()

    def balances() -> Iterator[tuple[datetime, int]]:
        balance = 0
        for _key, run in groupby(rows, key=lambda row: row[1] or -row[0]):
            _keys, _rounds, times, changes = zip(*run, strict=True)
            balance += sum(changes)
            yield times[-1], balance

    return thinned(balances())


def accuracy_over_time(player: Player) -> list[Accuracy]:
    seats = Seat.objects.in_stats().filter(player=player)
    total = seats.aggregate(moves=Sum("counted_moves"))["moves"] or 0
    run_length = max(total / ACCURACY_POINTS, LEAST_MOVES_FOR_A_POINT)
    runs: list[Accuracy] = []
    until = 0
    for moves, mistakes in (
        _own_wagers(player).exclude(counted_moves=0).values_list("counted_moves", "mistakes").iterator()
    ):
        until += moves
        # A short last run would swing wildly, so it joins the one before.
        is_open = runs and (runs[-1].moves < run_length or total - runs[-1].until < run_length / 2)
        before = runs.pop() if is_open else Accuracy(0, 0, 0)
        runs.append(Accuracy(until, before.moves + moves, before.mistakes + mistakes))
    return runs


def costliest_cells(player: Player) -> list[CostlyCell]:
    own = _mistakes().filter(wager__in=_own_wagers(player).order_by(), cost__gt=0)
    totals = own.values_list("round__session__game", "cell").annotate(times=Count("pk"), total=Sum("cost"))
    return [
        CostlyCell(_costliest_of(own.filter(round__session__game=game, cell=cell)), times, total)
        for game, cell, times, total in totals.order_by("-total", "cell")[:COSTLIEST_SHOWN]
    ]


def _costliest_of(mistakes: QuerySet[Decision]) -> HandQuestion:
    worst = mistakes.select_related("round__session").latest("cost", "pk")
    return HandQuestion.from_decision(worst, worst.round.session.rules, worst.round.dealer_cards)


def thinned(points: Iterable[T]) -> list[T]:
    """At most `MOST_POINTS`, evenly spaced but for the last, which is always kept."""
    kept: list[T] = []
    tail: list[T] = []
    stride = 1
    for index, point in enumerate(points):
        if index % stride == 0 and len(kept) == MOST_POINTS - 2:
            kept, stride = kept[::2], stride * 2
        tail = [point] if index % stride else []
        if not tail:
            kept.append(point)
    return kept + tail


def _own_wagers(player: Player) -> QuerySet[Wager]:
    return Wager.objects.settled().in_stats().filter(player=player).order_by("id")


def _mistakes() -> QuerySet[Decision]:
    """Those that count, as in a review and in the accuracy."""
    return Decision.objects.filter(
        verdict=Decision.Verdict.MISTAKE, source=Decision.Source.PLAYER, hinted=False
    )

"""What a table shows of the time before its open round."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Max, Sum

from blackjack_app.core.fixed_sql import FixedQuery, arguments
from blackjack_app.models import Decision, GameSession, Round, Seat

from .felt import finished_felt, with_results
from .felt_values import FeltView

RECENT_ROUNDS = 5
_DECISIONS = FixedQuery(Decision.objects.filter(round=arguments()).order_by("step"))

_SCORE_COLUMNS = ("profit", "counted_moves", "mistakes", "wins", "losses")


@dataclass(frozen=True, slots=True)
class Departure:
    """The last seat that a player left at this table, with their score over all that they left."""

    seat: Seat
    profit: int
    counted_moves: int
    mistakes: int
    wins: int = 0
    losses: int = 0


@dataclass(frozen=True, slots=True)
class Past:
    recent: tuple[FeltView, ...]
    """The last round first."""
    last_decisions: tuple[Decision, ...]
    departures: dict[int, Departure]
    """By player, in the order of their last seats. A hand that was dropped counts, and a bot does not."""

    def after(self, felt: FeltView, decisions: Iterable[Decision]) -> "Past":
        return replace(self, recent=(felt, *self.recent)[:RECENT_ROUNDS], last_decisions=tuple(decisions))


def load_past(table: GameSession, *, before: int, present: list[Seat]) -> Past:
    rounds = Round.objects.filter(session=table, number__lt=before, status=Round.Status.FINISHED)
    records = with_results(rounds.order_by("-number"))[:RECENT_ROUNDS]
    recent = tuple(finished_felt(round_row, table) for round_row in records)
    return Past(
        recent=recent,
        last_decisions=tuple(decisions_of(recent[0].round_id)) if recent else (),
        departures={} if table.kind.shares_a_device else _departures(table, present),
    )


def decisions_of(round_id: int) -> list[Decision]:
    return [decision for (decision,) in _DECISIONS.instances(round_id)]


def _departures(table: GameSession, present: list[Seat]) -> dict[int, Departure]:
    left = Seat.objects.people().filter(session=table).exclude(pk__in=[seat.pk for seat in present])
    totals = left.values("player").annotate(last=Max("pk")).order_by("last")
    rows = list(totals.values_list("player", "last", *map(Sum, _SCORE_COLUMNS)))
    seats = Seat.objects.in_bulk([last for _player, last, *_score in rows])
    # Pruning can take an idle guest's seat away between the two queries.
    return {player: Departure(seats[last], *score) for player, last, *score in rows if last in seats}

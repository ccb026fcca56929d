"""What a table shows of the time before its open round."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Max, Sum

from blackjack_app.core.fixed_sql import FixedQuery, arguments
from blackjack_app.models import Decision, GameSession, Hand, Round, Seat, Wager

from .felt import finished_felt, settled_felt, with_results
from .felt_values import FeltView

RECENT_ROUNDS = 5
_ROUND = FixedQuery(Round.objects.filter(pk=arguments()))
_HANDS = FixedQuery(Hand.objects.select_related("wager", "wager__seat").filter(wager__round=arguments()))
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


def with_round(past: Past, opened: Round, table: GameSession) -> Past | None:
    """With a round that was open when `past` was read. `None` if it has not been finished since."""
    rows = (row for (row,) in _ROUND.instances(opened.pk) if row.commitment == opened.commitment)
    if (finished := next((row for row in rows if row.status == Round.Status.FINISHED), None)) is None:
        return None
    hands: dict[Wager, list[Hand]] = {}
    for hand, wager, seat in _HANDS.instances(finished.pk):
        wager.seat = seat
        hands.setdefault(wager, []).append(hand)
    wagers = sorted(hands, key=lambda wager: wager.dealing_key)
    felt = settled_felt(finished, table, {wager: hands[wager] for wager in wagers})
    return past.after(felt, decisions_of(finished.pk))


def decisions_of(round_id: int) -> list[Decision]:
    return [decision for (decision,) in _DECISIONS.instances(round_id)]


def _departures(table: GameSession, present: list[Seat]) -> dict[int, Departure]:
    left = Seat.objects.people().filter(session=table).exclude(pk__in=[seat.pk for seat in present])
    totals = left.values("player").annotate(last=Max("pk")).order_by("last")
    rows = list(totals.values_list("player", "last", *map(Sum, _SCORE_COLUMNS)))
    seats = Seat.objects.in_bulk([last for _player, last, *_score in rows])
    # Pruning can take an idle guest's seat away between the two queries.
    return {player: Departure(seats[last], *score) for player, last, *score in rows if last in seats}

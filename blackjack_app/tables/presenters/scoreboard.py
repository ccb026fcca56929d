"""Beside the felt: the visit's scores and its last rounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from blackjack_app.domain.hand import HandState
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Seat
from blackjack_app.tables.queries.felt_values import FeltView, WagerView
from blackjack_app.tables.queries.past import Departure
from blackjack_app.tables.queries.state import TableState

MOST_DEPARTED = 7


@dataclass(frozen=True, slots=True)
class Score:
    """One person's result at this table, over every seat that they have had."""

    name: str
    last_profit: int | None
    profit: int
    accuracy: float | None
    wins: int
    losses: int
    is_host: bool
    has_left: bool


@dataclass(frozen=True, slots=True)
class PastRound:
    round_id: int
    rules: Rules
    wagers: tuple[WagerView, ...]
    """The viewer's own. Without any, the dealer's hand stands for the round."""
    dealer: HandState
    dealer_profit: int
    may_review: bool

    @property
    def profit(self) -> int:
        return self.wagers[0].unit(sum(wager.profit or 0 for wager in self.wagers)) if self.wagers else 0


@dataclass(frozen=True, slots=True)
class Scoreboard:
    scores: tuple[Score, ...]
    dealer_profit: int
    last_dealer_profit: int | None
    is_for_one: bool
    takes_bets: bool


def recent_rounds(state: TableState, player_id: int | None, *, only_own: bool) -> tuple[PastRound, ...]:
    recent = (_past_round(state, felt, player_id) for felt in state.past.recent)
    return tuple(past for past in recent if past.wagers or not only_own)


def scoreboard_of(state: TableState) -> Scoreboard:
    departures, people = state.past.departures, state.people
    seated = {seat.player_id for seat in people}
    gone = [each for who, each in departures.items() if who not in seated]
    shown = [[each.seat] for each in gone if each.profit or each.counted_moves][-MOST_DEPARTED:]
    scores = [_score(state, seats) for seats in (*_seats_by_person(state), *shown)]
    parts: list[Seat | Departure] = [*people, *departures.values()]
    return Scoreboard(
        scores=tuple(scores),
        dealer_profit=-sum(part.profit for part in parts),
        last_dealer_profit=next((felt.dealer_profit for felt in state.past.recent), None),
        is_for_one=state.table.kind.is_for_one,
        takes_bets=state.table.rules.takes_bets,
    )


def _seats_by_person(state: TableState) -> list[list[Seat]]:
    if state.table.kind.shares_a_device:
        return [[seat] for seat in state.people]
    by_player: dict[int | None, list[Seat]] = {}
    for seat in state.people:
        by_player.setdefault(seat.player_id, []).append(seat)
    return list(by_player.values())


def _score(state: TableState, seats: Sequence[Seat]) -> Score:
    first = seats[0]
    has_left = first.left_at is not None
    parts: list[Seat | Departure] = [] if has_left else [*seats]
    parts += [each for who, each in state.past.departures.items() if who == first.player_id]
    counted = sum(part.counted_moves for part in parts)
    last = [wager for felt in state.past.recent[:1] for seat in seats if (wager := felt.wager_at(seat.pk))]
    return Score(
        name=first.name,
        last_profit=sum(wager.profit or 0 for wager in last) if last else None,
        profit=sum(part.profit for part in parts),
        accuracy=1 - sum(part.mistakes for part in parts) / counted if counted else None,
        wins=sum(part.wins for part in parts),
        losses=sum(part.losses for part in parts),
        is_host=state.table.kind.is_public and not has_left and first.player_id == state.table.host_id,
        has_left=has_left,
    )


def _past_round(state: TableState, felt: FeltView, player_id: int | None) -> PastRound:
    played = tuple(wager for wager in felt.wagers if player_id and wager.player_id == player_id)
    own = () if state.table.kind.shares_a_device else played
    return PastRound(felt.round_id, felt.rules, own, felt.dealer, felt.dealer_profit, bool(played))

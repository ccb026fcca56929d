"""The daily hands: their scores, the board and a player's streak."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.utils import timezone

from blackjack_app.models import DailyHands, DailyResult, Player
from blackjack_app.models.learning import DAILY_TOKEN
from blackjack_app.strategy.queries.grades import Assessment
from blackjack_app.training.drills.queries.questions import HandQuestion, QuestionSet

DAILY_BET = 10_000
"""The bet that a score is stated for. Nothing is staked."""
BOARD_LENGTH = 20
MAX_RESULTS_COMPARED = 2000
ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    name: str
    given_up: int
    is_own: bool


@dataclass(frozen=True, slots=True)
class Today:
    is_done: bool
    streak: int


def today_of(player: Player | None, now: datetime) -> Today:
    is_done = player is not None and player.daily_results.filter(hands=day_of(now)).exists()
    return Today(is_done, streak_of(player, day_of(now)))


def day_of(moment: datetime) -> date:
    """The visitor's own date."""
    return timezone.localdate(moment)


def days_at(moment: datetime) -> set[date]:
    """The site's date counts too: a first page is rendered before the browser has reported its time zone."""
    return {day_of(moment), timezone.localdate(moment, timezone.get_default_timezone())}


def next_hands_at(now: datetime) -> datetime:
    return timezone.make_aware(datetime.combine(day_of(now) + ONE_DAY, time()))


def hands_in(hands: DailyHands) -> tuple[HandQuestion, ...]:
    return tuple(map(HandQuestion.from_facts, hands.questions))


def questions_of_day(hands: DailyHands) -> QuestionSet:
    return QuestionSet(daily_set_name(hands.day), hands_in(hands))


def daily_set_name(day: date) -> str:
    return f"{DAILY_TOKEN}{day}"


def assessed_moves(hands: DailyHands, moves: Sequence[str]) -> list[Assessment]:
    return [question.assessed(move) for question, move in zip(hands_in(hands), moves, strict=False)]


def given_up(assessed: Assessment) -> int:
    return round(assessed.cost * DAILY_BET)


def is_in_time(day: date, *, begun_at: datetime, now: datetime) -> bool:
    """Hands begun on their day may be finished on the next, so that midnight spoils nothing."""
    return day in days_at(begun_at) and day_of(now) <= day + ONE_DAY


def day_to_finish(player: Player | None, now: datetime) -> date | None:
    """Yesterday, if its hands were begun and can still be scored."""
    day = day_of(now) - ONE_DAY
    answers = list(player.drill_answers.of_day(day).order_by("id")) if player else []
    is_begun = 0 < len(answers) < DailyHands.LENGTH
    return day if is_begun and is_in_time(day, begun_at=answers[0].answered_at, now=now) else None


def streak_of(player: Player | None, today: date) -> int:
    """The scored days in a row. Today's hands do not break it while they can still be played.

    Hands that were scored in another time zone also cover the date that it then was in this one.
    """
    results = dict(player.daily_results.values_list("hands", "finished_at")) if player else {}
    covered = {*results, *map(day_of, results.values())}
    day, streak = max([*covered, today - ONE_DAY]), 0
    while day in covered:
        streak += day in results
        day -= ONE_DAY
    return streak


def board_of(hands: DailyHands, player: Player | None) -> list[Place]:
    """The best, and the player wherever they stand. Equal scores share a place."""
    results = hands.results.on_board().select_related("player").order_by("given_up", "finished_at", "pk")
    best = list(results[:BOARD_LENGTH])
    scores = [result.given_up for result in best]
    places = [_place(scores.index(result.given_up) + 1, result, player) for result in best]
    own = results.filter(player=player).first() if player else None
    if own and own not in best:
        places.append(_place(results.filter(given_up__lt=own.given_up).count() + 1, own, player))
    return places


def moves_of_others(hands: DailyHands, player: Player | None) -> list[Counter[str]]:
    """For each hand, how the other scored players answered."""
    results = hands.results.exclude(player=player) if player else hands.results.all()
    rows = list(results.order_by("-id").values_list("moves", flat=True)[:MAX_RESULTS_COMPARED])
    return [Counter(moves[place] for moves in rows) for place in range(len(hands.questions))]


def _place(place: int, result: DailyResult, viewer: Player | None) -> Place:
    return Place(place, result.player.name, result.given_up, result.player == viewer)

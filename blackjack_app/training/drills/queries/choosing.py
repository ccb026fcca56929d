"""Which hand to ask next, and how the player is doing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random

from django.db.models import Count, Max, Min, Q

from blackjack_app import odds
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import Rules
from blackjack_app.models import DrillAnswer, Player

from .count_questions import LEAST_DECK_MILLISECONDS
from .dealing import hand_about, hand_at_index
from .mastery import Memory
from .mistakes import Mistake
from .questions import HandQuestion, IndexQuestion, index_topic
from .scheduling import pick_topic, play_topic, topics_of


@dataclass(frozen=True, slots=True)
class DrillScore:
    right: int = 0
    asked: int = 0

    @property
    def percent(self) -> int:
        return 100 * self.right // self.asked if self.asked else 0


@dataclass(frozen=True, slots=True)
class Progress:
    streak: int
    best_streak: int
    overall: DrillScore
    by_kind: dict[str, DrillScore]
    last_cell: str = ""
    best_milliseconds: int | None = None


def progress_of(player: Player | None, drill: str, kind: str = "") -> Progress:
    answers = player.drill_answers.in_series(drill, kind).revealed() if player else DrillAnswer.objects.none()
    rows = answers.values("kind").annotate(
        right=Count("pk", filter=Q(is_right=True)),
        asked=Count("pk"),
        best=Max("streak"),
        quickest=Min("milliseconds", filter=Q(is_right=True, milliseconds__gte=LEAST_DECK_MILLISECONDS)),
    )
    tallies = {row["kind"]: DrillScore(row["right"], row["asked"]) for row in rows}
    last = answers.order_by("-id").first()
    return Progress(
        streak=last.streak if last else 0,
        best_streak=max((row["best"] for row in rows), default=0),
        overall=DrillScore(sum(row["right"] for row in rows), sum(row["asked"] for row in rows)),
        by_kind=dict.fromkeys(odds.Kind, DrillScore()) | tallies if drill == HandQuestion.drill else {},
        last_cell=last.question.get("cell", "") if last else "",
        best_milliseconds=rows[0]["quickest"] if rows else None,
    )


def next_hand(
    rules: Rules,
    memories: Mapping[str, Memory],
    mistakes: Sequence[Mistake],
    *,
    last_cell: str = "",
    is_review: bool = False,
    now: datetime,
    chance: Random,
) -> HandQuestion:
    """A fresh mistake if there is one, or else the schedule's cell, with the cards last missed there."""
    if fresh := _one_of([mistake for mistake in mistakes if mistake.is_fresh], rules, chance):
        return fresh
    topic = pick_topic(
        topics_of(rules), memories, last_topic=last_cell, is_review=is_review, now=now, chance=chance
    )
    missed = [mistake for mistake in mistakes if mistake.topic == topic]
    return _one_of(missed, rules, chance) or hand_about(rules, topic, chance)


def next_index_play(
    rules: Rules,
    indices: odds.Indices,
    plays: Sequence[odds.IndexPlay],
    memories: Mapping[str, Memory],
    *,
    last_topic: str = "",
    is_review: bool = False,
    now: datetime,
    chance: Random,
) -> IndexQuestion:
    """One of `plays` by the same schedule, with each side of its index as a topic."""
    sides = {index_topic(indices.system, play, move): (play, move) for play in plays for move in play.moves}
    topics = {name: play_topic(play) for name, (play, _move) in sides.items()}
    # With the other side alone left to ask, the answer would be known before the count is read.
    last_topic = last_topic if len(sides) > 2 else ""
    topic = pick_topic(topics, memories, last_topic=last_topic, is_review=is_review, now=now, chance=chance)
    return hand_at_index(rules, indices, *sides[topic], chance)


def _one_of(mistakes: Sequence[Mistake], rules: Rules, chance: Random) -> HandQuestion | None:
    repeats = (_repeated(rules, mistake) for mistake in chance.sample(mistakes, len(mistakes)))
    return next(filter(None, repeats), None)


def _repeated(rules: Rules, mistake: Mistake) -> HandQuestion | None:
    """The same cards and choices again, or `None` if these rules cannot pose them."""
    question = replace(HandQuestion.from_facts(mistake.facts), is_repeat=True)
    if question.rules == rules:
        return question
    if question.is_insurance:
        return replace(question, rules=rules)
    question = replace(question, rules=rules, graded=None)
    try:
        legal = question.situation.legal_moves
    except RefusalError:
        return None
    # A right answer puts the mistake right only if it had the same choices.
    return question if set(question.offered) <= set(legal) else None

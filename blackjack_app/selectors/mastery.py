"""What a player remembers of each cell, from their answers and their real hands, scheduled by FSRS."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple, Self

from fsrs import Card, Rating, Scheduler

from blackjack_app import odds
from blackjack_app.models import Decision, DrillAnswer, Mastery, Player, Wager

from .questions import INSURANCE, index_topic, is_index_topic

MAX_EVENTS_READ = 3000
"""Of each sort, beyond those that the stored row has taken in."""
KNOWN_FOR_DAYS = 7

_RIGHT = (Decision.Verdict.BEST, Decision.Verdict.CHART, Decision.Verdict.INDEX)
_SOON = (timedelta(minutes=1),)
_SCHEDULER = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)


class Standing(StrEnum):
    KNOWN = "known"
    LEARNING = "learning"
    DUE = "due"
    MISSED = "missed"
    NEW = "new"


@dataclass(frozen=True, slots=True)
class Memory:
    card: Card
    was_right: bool

    @classmethod
    def from_facts(cls, facts: dict[str, Any]) -> Self:
        return cls(Card.from_dict(facts["card"]), facts["was_right"])

    @property
    def facts(self) -> dict[str, Any]:
        return {"card": self.card.to_dict(), "was_right": self.was_right}

    def is_due(self, now: datetime) -> bool:
        return self.card.due <= now

    def recall(self, now: datetime) -> float:
        """The chance that the last answer shown is still remembered."""
        return _SCHEDULER.get_card_retrievability(self.card, now)

    def standing(self, now: datetime) -> Standing:
        if not self.was_right:
            return Standing.MISSED
        if self.is_due(now):
            return Standing.DUE
        return Standing.KNOWN if (self.card.stability or 0) >= KNOWN_FOR_DAYS else Standing.LEARNING


def reviewed(memory: Memory | None, *, is_right: bool, at: datetime) -> Memory:
    # Without an id, a card would sleep for a millisecond to make one from the clock.
    card = memory.card if memory else Card(card_id=0, due=at)
    # Right at first sight means that it was known already, and need not come back tomorrow.
    if_right = Rating.Good if memory else Rating.Easy
    at = max(at, card.last_review or at).astimezone(UTC)
    return Memory(_SCHEDULER.review_card(card, if_right if is_right else Rating.Again, at)[0], is_right)


class _Event(NamedTuple):
    at: datetime
    pk: int
    topic: str
    is_right: bool
    hand: str

    @property
    def tells(self) -> bool:
        """A longer hand lacks some of its cell's moves, so getting it right does not show the cell known."""
        # Except at 21, whose cells are asked with three cards and would otherwise stay missed for ever.
        has_all_moves = len(self.hand.split()) == 2 or "-21" in self.topic
        return not self.is_right or has_all_moves or is_index_topic(self.topic)


def memories_of(player: Player | None, game: str) -> dict[str, Memory]:
    return memories_in(current_mastery(player, game)) if player else {}


def memories_in(mastery: Mastery) -> dict[str, Memory]:
    return {topic: Memory.from_facts(facts) for topic, facts in mastery.memories.items()}


def current_mastery(player: Player, game: str, *, most: int = MAX_EVENTS_READ) -> Mastery:
    """The stored row, or a new one, with all that has happened since taken in. Nothing is saved."""
    mastery = player.masteries.filter(game=game).first() or Mastery(player=player, game=game)
    answers, decisions = list(_answers_since(mastery, most)), list(_decisions_since(mastery, most))
    mastery.memories = _facts_after(memories_in(mastery), answers + decisions)
    mastery.last_answer_id = answers[0].pk if answers else mastery.last_answer_id
    mastery.last_decision_id = decisions[0].pk if decisions else mastery.last_decision_id
    return mastery


def joint_mastery(account: Player, guest: Player, game: str) -> Mastery:
    """The account's row with the guest's taken in. A topic that both have met is worked out afresh."""
    mastery, brought = current_mastery(account, game), current_mastery(guest, game)
    shared = mastery.memories.keys() & brought.memories.keys()
    events = (event for player in (account, guest) if shared for event in _latest_events(player, game))
    replayed = _facts_after({}, (event for event in events if event.topic in shared))
    mastery.memories = brought.memories | mastery.memories | replayed
    mastery.last_answer_id = max(mastery.last_answer_id, brought.last_answer_id)
    mastery.last_decision_id = max(mastery.last_decision_id, brought.last_decision_id)
    return mastery


def _facts_after(memories: dict[str, Memory], events: Iterable[_Event]) -> dict[str, Any]:
    for event in sorted(event for event in events if event.tells):
        memories[event.topic] = reviewed(memories.get(event.topic), is_right=event.is_right, at=event.at)
    return {topic: memory.facts for topic, memory in memories.items()}


def _latest_events(player: Player, game: str) -> list[_Event]:
    blank = Mastery(player=player, game=game)
    return [*_answers_since(blank, MAX_EVENTS_READ), *_decisions_since(blank, MAX_EVENTS_READ)]


def _answers_since(mastery: Mastery, most: int) -> Iterator[_Event]:
    answers = DrillAnswer.objects.filter(
        player=mastery.player_id,
        drill__in=(DrillAnswer.Drill.STRATEGY, DrillAnswer.Drill.INDEX),
        pk__gt=mastery.last_answer_id,
        question__game=str(mastery.game),
    )
    rows = answers.order_by("-id").values_list("answered_at", "pk", "question", "is_right")
    for at, pk, facts, is_right in rows[:most]:
        yield _Event(at, pk, facts["cell"], is_right, facts["hand"])


def _decisions_since(mastery: Mastery, most: int) -> Iterator[_Event]:
    decisions = Decision.objects.filter(
        wager__in=Wager.objects.in_stats().filter(player=mastery.player_id),
        round__session__game=mastery.game,
        source=Decision.Source.PLAYER,
        pk__gt=mastery.last_decision_id,
    )
    # A hint gives the answer away, so only going against one tells anything.
    decisions = decisions.exclude(verdict="").exclude(hinted=True, verdict__in=_RIGHT)
    columns = ("round__dealt_at", "pk", "cell", "verdict", "hand", "advice__index")
    for at, pk, cell, verdict, hand, call in decisions.order_by("-id").values_list(*columns)[:most]:
        assert at is not None
        yield _Event(at, pk, _topic_of(call) if call else cell or INSURANCE, verdict in _RIGHT, hand)


def _topic_of(stored_call: dict[str, Any]) -> str:
    """A move that was judged by an index says nothing about the chart."""
    call = odds.IndexCall.from_json(stored_call)
    return index_topic(call.system, call.play, call.play.move_at(call.count))

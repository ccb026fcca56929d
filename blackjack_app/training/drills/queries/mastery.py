"""What a player remembers of each cell, from their answers and their real hands, scheduled by FSRS."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, Self

from fsrs import Card, Rating, Scheduler

from blackjack_app import odds
from blackjack_app.domain.rules import GAMES, Rules, rules_for
from blackjack_app.models import Mastery, Player
from blackjack_app.strategy.queries.grades import INSURANCE

from .mastery_events import Event, answers_since, decisions_since
from .questions import is_index_topic

MAX_EVENTS_READ = 3000
"""Of each sort, beyond those that the stored row has taken in."""
KNOWN_FOR_DAYS = 7

_SOON = (timedelta(minutes=1),)
_SCHEDULER = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)


Options = dict[str, Any]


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
    options: Options | None = None
    """How the rules that it was last met under differ from the game's usual ones."""

    @classmethod
    def from_facts(cls, facts: dict[str, Any]) -> Self:
        return cls(Card.from_dict(facts["card"]), facts["was_right"], facts.get("options"))

    @property
    def facts(self) -> dict[str, Any]:
        return {"card": self.card.to_dict(), "was_right": self.was_right, "options": self.options}

    @property
    def last_met(self) -> datetime:
        return self.card.last_review or self.card.due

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
    # FSRS learns nothing from a gap of under a day, and yet would start the next gap from here.
    if memory and memory.was_right and is_right and at - memory.last_met < timedelta(days=1):
        return memory
    # Without an id, a card would sleep for a millisecond to make one from the clock.
    card = memory.card if memory else Card(card_id=0, due=at)
    # Right at first sight means that it was known already, and need not come back tomorrow.
    if_right = Rating.Good if memory else Rating.Easy
    at = max(at, card.last_review or at).astimezone(UTC)
    return Memory(_SCHEDULER.review_card(card, if_right if is_right else Rating.Again, at)[0], is_right)


def memories_of(player: Player | None, game: str) -> dict[str, Memory]:
    return memories_in(current_mastery(player, game)) if player else {}


def memories_in(mastery: Mastery) -> dict[str, Memory]:
    return {topic: Memory.from_facts(facts) for topic, facts in mastery.memories.items()}


def in_chart(memories: Mapping[str, Memory], chart: odds.Chart) -> dict[str, Memory]:
    """By topic, without what was learnt under rules that play a cell differently."""
    moves = {str(each.cell): odds.best_of(each.values) for row in chart.rows for each in row.cells}
    return _latest_by_topic(
        (key, memory)
        for key, memory in memories.items()
        if key.partition("=")[2] in ("", moves.get(_topic_in(key)))
    )


def due_by_rules(memories: Mapping[str, Memory], usual: Rules, now: datetime) -> dict[Rules, int]:
    """How many hands are due under each of the rules that they were met under. Nothing is solved."""
    grouped: dict[Rules, list[tuple[str, Memory]]] = {}
    for key, memory in memories.items():
        untied = memories.get(_topic_in(key), memory)
        if memory.is_due(now) and not is_index_topic(key) and untied.last_met <= memory.last_met:
            rules = usual if memory.options is None else rules_for(usual.game, memory.options)
            is_usual = replace(rules, penetration=usual.penetration) == usual
            grouped.setdefault(usual if is_usual else rules, []).append((key, memory))
    return {
        rules: sum(_is_asked(topic, rules) for topic in _latest_by_topic(due))
        for rules, due in grouped.items()
    }


def current_mastery(player: Player, game: str, *, most: int = MAX_EVENTS_READ) -> Mastery:
    """The stored row, or a new one, with all that has happened since taken in. Nothing is saved."""
    mastery = player.masteries.filter(game=game).first() or Mastery(player=player, game=game)
    answers, decisions = list(answers_since(mastery, most)), list(decisions_since(mastery, most))
    mastery.memories = _facts_after(memories_in(mastery), answers + decisions)
    mastery.last_answer_id = answers[0].pk if answers else mastery.last_answer_id
    mastery.last_decision_id = decisions[0].pk if decisions else mastery.last_decision_id
    return mastery


def joint_mastery(account: Player, guest: Player, game: str) -> Mastery:
    """The account's row with the guest's taken in. A topic that both have met is worked out afresh."""
    mastery, brought = current_mastery(account, game), current_mastery(guest, game)
    shared = set(map(_topic_in, mastery.memories)) & set(map(_topic_in, brought.memories))
    events = (event for player in (account, guest) if shared for event in _latest_events(player, game))
    replayed = _facts_after({}, (event for event in events if event.topic in shared))
    afresh = set(map(_topic_in, replayed))
    kept = {
        key: facts
        for key, facts in (brought.memories | mastery.memories).items()
        if _topic_in(key) not in afresh
    }
    mastery.memories = kept | replayed
    mastery.last_answer_id = max(mastery.last_answer_id, brought.last_answer_id)
    mastery.last_decision_id = max(mastery.last_decision_id, brought.last_decision_id)
    return mastery


def _facts_after(memories: dict[str, Memory], events: Iterable[Event]) -> dict[str, Any]:
    for event in sorted(events, key=lambda event: (event.at, event.pk)):
        _take_in(memories, event)
    return {key: memory.facts for key, memory in memories.items()}


def _take_in(memories: dict[str, Memory], event: Event) -> None:
    """A memory is of a cell with its move. One of the cell alone passes to the next move met there."""
    key, before = event.topic, memories.get(event.topic)
    if event.move:
        key = f"{event.topic}={event.move}"
        before = max(
            filter(None, (memories.get(key), memories.pop(event.topic, None))), key=_last_met, default=None
        )
    elif (
        event.move is not None
        and event.is_right
        and _is_cell(event.topic)
        and (before is None or before.was_right)
    ):
        # A hand that lacks some of its cell's moves can put a miss right, but cannot show the cell known.
        return
    usual = GAMES[event.rules.game].options
    options = {name: value for name, value in event.rules.options.items() if value != usual.get(name)}
    memories[key] = replace(reviewed(before, is_right=event.is_right, at=event.at), options=options)


def _latest_events(player: Player, game: str) -> list[Event]:
    blank = Mastery(player=player, game=game)
    return [*answers_since(blank, MAX_EVENTS_READ), *decisions_since(blank, MAX_EVENTS_READ)]


def _latest_by_topic(memories: Iterable[tuple[str, Memory]]) -> dict[str, Memory]:
    return {_topic_in(key): memory for key, memory in sorted(memories, key=lambda each: each[1].last_met)}


def _last_met(memory: Memory) -> datetime:
    return memory.last_met


def _topic_in(key: str) -> str:
    return key.partition("=")[0]


def _is_cell(topic: str) -> bool:
    return topic != INSURANCE and not is_index_topic(topic)


def _is_asked(topic: str, rules: Rules) -> bool:
    """A pair cannot be reviewed where nothing is split."""
    return rules.max_hands > 1 or not topic.startswith("pair")

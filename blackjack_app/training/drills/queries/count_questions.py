"""The drills' questions that a number answers."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from math import floor
from random import Random
from typing import Any, ClassVar, Self

from blackjack_app.domain.cards import DECK, Card, format_cards, parse_cards
from blackjack_app.domain.counting import HALF_DECK, HI_LO, SYSTEMS, Count, System
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.rules import CASINO
from blackjack_app.models import DrillAnswer
from blackjack_app.tables.queries.felt_values import TrayView

Facts = dict[str, Any]
Flash = tuple[HandState, ...]
"""The cards that show at one time. At a table the first hand is the dealer's."""

CARDS_TO_COUNT = 10
CARDS_TO_FLASH = 16
CARDS_HELD_BACK = 3
"""Of a timed deck. With none, a balanced count would always end on 0."""
LEAST_DECK_MILLISECONDS = 6_000
"""A quicker right answer was a guess, and is no personal best."""
_TABLES_TO_FLASH = 2
_HANDS_AT_A_TABLE = 6
# A tray is drawn this near to a half deck, so that one answer is plainly the nearest.
_TRAY_SLACK = 6


class Layout(StrEnum):
    SINGLE = "single"
    PAIRS = "pairs"
    TABLE = "table"


def kind_of(system: System) -> str:
    """Streaks and bests are kept for each system. Answers from before there was a choice are Hi-Lo's."""
    return "" if system is HI_LO else system.name


def _system_in(facts: Facts) -> System:
    return SYSTEMS[facts.get("system", HI_LO.name)]


@dataclass(frozen=True, slots=True)
class _CardsToCount:
    system: System
    start: float
    flashes: tuple[Flash, ...]

    @property
    def kind(self) -> str:
        return kind_of(self.system)

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for flash in self.flashes for hand in flash for card in hand.cards)

    @property
    def tagged_hands(self) -> list[tuple[HandState, float]]:
        return [(hand, self.system.sum_of(hand.cards)) for flash in self.flashes for hand in flash]

    @property
    def change(self) -> float:
        return self.system.sum_of(self.cards)

    @property
    def solution(self) -> float:
        return self.start + self.change

    def accepts(self, answer: str) -> bool:
        return float(answer) == self.solution

    def _stored(self) -> Facts:
        flashes = [list(map(str, flash)) for flash in self.flashes]
        return {"system": self.system.name, "start": self.start, "flashes": flashes}


def _read_cards(facts: Facts) -> tuple[System, float, tuple[Flash, ...]]:
    flashes = tuple(tuple(HandState(parse_cards(hand)) for hand in flash) for flash in facts["flashes"])
    return _system_in(facts), facts["start"], flashes


def _in_flashes(cards: list[Card], layout: Layout) -> tuple[Flash, ...]:
    size = 2 if layout is Layout.PAIRS else 1
    return tuple((HandState(tuple(cards[first : first + size])),) for first in range(0, len(cards), size))


def _played_table(chance: Random) -> Flash:
    """Hands that look as if they had been played: each draws until it has enough."""
    cards, hands = iter(chance.sample(DECK, len(DECK))), []
    for enough in (17, *chance.choices((12, 17), k=_HANDS_AT_A_TABLE - 1)):
        hand = HandState((next(cards), next(cards)))
        while hand.total < enough:
            hand = hand.with_card(next(cards))
        hands.append(hand)
    return tuple(hands)


@dataclass(frozen=True, slots=True)
class RunningCountQuestion(_CardsToCount):
    drill: ClassVar[str] = DrillAnswer.Drill.RUNNING.value

    @classmethod
    def choose(cls, chance: Random, system: System = HI_LO) -> Self:
        cards = chance.sample(DECK, CARDS_TO_COUNT)
        return cls(system, chance.randint(-5, 5), _in_flashes(cards, Layout.SINGLE))

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        flashes = _in_flashes(list(parse_cards(facts["cards"])), Layout.SINGLE)
        return cls(_system_in(facts), facts["start"], flashes)

    @property
    def facts(self) -> Facts:
        return {"system": self.system.name, "start": self.start, "cards": format_cards(self.cards)}


@dataclass(frozen=True, slots=True)
class FlashQuestion(_CardsToCount):
    drill: ClassVar[str] = DrillAnswer.Drill.FLASH.value

    @classmethod
    def choose(cls, chance: Random, system: System, layout: Layout) -> Self:
        start = chance.randint(-5, 5)
        if layout is Layout.TABLE:
            return cls(system, start, tuple(_played_table(chance) for _ in range(_TABLES_TO_FLASH)))
        return cls(system, start, _in_flashes(chance.sample(DECK, CARDS_TO_FLASH), layout))

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        return cls(*_read_cards(facts))

    @property
    def facts(self) -> Facts:
        return self._stored()


@dataclass(frozen=True, slots=True)
class DeckQuestion(_CardsToCount):
    drill: ClassVar[str] = DrillAnswer.Drill.DECK.value

    asked_at: datetime

    @classmethod
    def choose(cls, chance: Random, system: System, layout: Layout, now: datetime) -> Self:
        return cls(system, 0, _in_flashes(chance.sample(DECK, len(DECK) - CARDS_HELD_BACK), layout), now)

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        return cls(*_read_cards(facts), datetime.fromisoformat(facts["asked_at"]))

    @property
    def facts(self) -> Facts:
        return {**self._stored(), "asked_at": self.asked_at.isoformat()}

    @property
    def held_back(self) -> HandState:
        dealt = set(self.cards)
        return HandState(tuple(card for card in DECK if card not in dealt))


@dataclass(frozen=True, slots=True)
class TrueCountQuestion:
    drill: ClassVar[str] = DrillAnswer.Drill.TRUE.value
    kind: ClassVar[str] = ""
    shoe_size: ClassVar[int] = CASINO.decks * len(DECK)

    count: Count

    @classmethod
    def choose(cls, chance: Random) -> Self:
        running = chance.choice((-1, 1)) * chance.randint(1, 14)
        return cls(Count(running, chance.randrange(len(DECK), cls.shoe_size, HALF_DECK)))

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        return cls(Count(facts["running"], facts["unseen_cards"]))

    @property
    def facts(self) -> Facts:
        return {"running": self.count.running, "unseen_cards": self.count.unseen_cards}

    @property
    def decks_left(self) -> float:
        return self.count.unseen_cards / len(DECK)

    def accepts(self, answer: str) -> bool:
        """Rounded down, as for an index, or to the nearest. Halfway between two, both are nearest."""
        return float(answer) == self.count.to_play_by or abs(float(answer) - self.count.true) <= 0.5


@dataclass(frozen=True, slots=True)
class TrayQuestion:
    """How many decks are left, to the nearest half."""

    drill: ClassVar[str] = DrillAnswer.Drill.TRAY.value
    kind: ClassVar[str] = ""

    tray: TrayView

    @classmethod
    def choose(cls, chance: Random, decks: int) -> Self:
        unseen = chance.randrange(1, 2 * decks) * HALF_DECK + chance.randint(-_TRAY_SLACK, _TRAY_SLACK)
        return cls(TrayView(decks, unseen))

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        return cls(TrayView(facts["decks"], facts["unseen_cards"]))

    @property
    def facts(self) -> Facts:
        return {"decks": self.tray.decks, "unseen_cards": self.tray.unseen_cards}

    @property
    def choices(self) -> list[str]:
        return [f"{halves / 2:g}" for halves in range(1, 2 * self.tray.decks + 1)]

    @property
    def solution(self) -> float:
        return round(self.tray.unseen_cards / HALF_DECK) / 2

    def accepts(self, answer: str) -> bool:
        return float(answer) == self.solution


@dataclass(frozen=True, slots=True)
class TrayCountQuestion:
    """The true count, rounded down as for an index or a bet."""

    drill: ClassVar[str] = DrillAnswer.Drill.TRAY_COUNT.value

    left: TrayQuestion
    running: float
    system: System

    @classmethod
    def choose(cls, chance: Random, system: System, decks: int) -> Self:
        left = TrayQuestion.choose(chance, decks)
        running = chance.uniform(-4, 7) * left.solution * max(map(abs, system.tags))
        step = 0.5 if system.has_halves else 1
        return cls(left, round(running / step) * step or 1, system)

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        return cls(TrayQuestion.from_facts(facts), facts["running"], _system_in(facts))

    @property
    def facts(self) -> Facts:
        return {**self.left.facts, "running": self.running, "system": self.system.name}

    @property
    def kind(self) -> str:
        return kind_of(self.system)

    @property
    def tray(self) -> TrayView:
        return self.left.tray

    @property
    def quotient(self) -> float:
        return self.running / self.left.solution

    @property
    def solution(self) -> int:
        return floor(self.quotient)

    def reading_behind(self, answer: str) -> Count:
        """The decks left by which the answer is right: by eye if that will do, as it does for a wrong one."""
        exact = Count(self.running, self.tray.unseen_cards)
        by_eye = Count(self.running, round(self.left.solution * len(DECK)))
        readings = (by_eye, *exact.by_eye, exact)
        return next((each for each in readings if each.to_play_by == floor(float(answer))), by_eye)

    def accepts(self, answer: str) -> bool:
        return floor(float(answer)) in Count(self.running, self.tray.unseen_cards).readings


CountQuestion = (
    RunningCountQuestion | FlashQuestion | DeckQuestion | TrueCountQuestion | TrayQuestion | TrayCountQuestion
)

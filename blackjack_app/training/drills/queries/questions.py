"""The drills' questions. Each can be written as JSON facts and read back, and knows its right answer."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self, get_args

from blackjack_app import odds
from blackjack_app.domain.cards import RANKS, parse_cards
from blackjack_app.domain.counting import System
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules, rules_for
from blackjack_app.models import Decision, DrillAnswer, Player
from blackjack_app.strategy.queries.grades import INSURANCE, Assessment, assess, stored_advice
from blackjack_app.tables.queries.felt_values import DealerView, HandView

from .count_questions import CountQuestion, Facts, kind_of


@dataclass(frozen=True, slots=True)
class HandQuestion:
    """A hand off the top of a full shoe, or a decision from a real round."""

    drill: ClassVar[str] = DrillAnswer.Drill.STRATEGY.value

    rules: Rules
    hand: HandState
    dealer: HandState
    """The up card, or no card in a duel."""
    offered: tuple[Move, ...]
    is_repeat: bool = False
    """It is asked because the player once got it wrong."""
    graded: Facts | None = None
    """What a real decision was graded by. Its review and its drill then judge every move alike."""

    @classmethod
    def from_decision(cls, decision: Decision, rules: Rules, dealer_cards: str) -> Self:
        """While the round is open it has no stored `dealer_cards`, and a spade stands in for the up card."""
        up = odds.parse_cell(decision.cell).up if decision.cell else 1
        dealer = HandState(parse_cards(dealer_cards or f"{RANKS[up - 1]}S")[:1]) if up else HandState()
        graded = {"advice": decision.advice, "chart_move": decision.chart_move, "cell": decision.cell}
        offered = tuple(map(Move, decision.offered.split()))
        return cls(rules, HandState(parse_cards(decision.hand)), dealer, offered, graded=graded)

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        hands = HandState(parse_cards(facts["hand"])), HandState(parse_cards(facts["dealer"]))
        rules = rules_for(facts["game"], facts["options"])
        return cls(rules, *hands, tuple(map(Move, facts["offered"])), facts["is_repeat"], facts.get("graded"))

    @property
    def facts(self) -> Facts:
        return {
            "game": self.rules.game.value,
            "options": self.rules.options,
            "hand": str(self.hand),
            "dealer": str(self.dealer),
            "offered": list(self.offered),
            "cell": self.topic,
            "is_repeat": self.is_repeat,
            **({"graded": self.graded} if self.graded else {}),
        }

    @property
    def is_insurance(self) -> bool:
        return Move.DECLINE in self.offered

    @property
    def situation(self) -> odds.Situation:
        situation = odds.ask(self.rules, str(self.hand), str(self.dealer))
        return replace(situation, is_insurance=self.is_insurance)

    @property
    def cell(self) -> odds.Cell | None:
        """`None` for insurance."""
        if self.is_insurance:
            return None
        if self.graded:
            return odds.parse_cell(self.graded["cell"])
        return odds.cell_of(self.situation, self.offered)

    @property
    def topic(self) -> str:
        return str(self.cell or INSURANCE)

    @property
    def kind(self) -> str:
        return cell.kind.value if (cell := self.cell) else INSURANCE

    @property
    def cell_move(self) -> str:
        """The chart's move in its cell. Empty for a hand that does not put that move to the test."""
        # The cells of 21 are asked with three cards.
        if (cell := self.cell) is None or (len(self.hand.cards) > 2 and cell.total != 21):
            return ""
        move = odds.best_of(odds.cell_values(self.rules, cell))
        return move.value if move in self.offered else ""

    @property
    def hand_view(self) -> HandView:
        return HandView(self.hand, is_active=True)

    @property
    def dealer_view(self) -> DealerView:
        dealt = 2 if self.rules.peek else 1
        return DealerView(self.rules, self.dealer, face_down=dealt - len(self.dealer.cards))

    def assessed(self, answer: str) -> Assessment:
        chosen = Move(answer)
        if not self.graded:
            return assess(self.situation, self.hand, offered=self.offered, chosen=chosen)
        advice, by_chart = stored_advice(self.graded["advice"]), Move(self.graded["chart_move"])
        grade = odds.grade_by(advice, chosen, self.offered, by_chart, self.cell)
        up = next((card.points for card in self.dealer.cards), None)
        facts = (self.rules, self.hand, up, 0)
        return Assessment(*facts, advice, self.offered, grade.best, by_chart, chosen, grade.verdict)

    def accepts(self, answer: str) -> bool:
        return self.assessed(answer).verdict is not odds.Verdict.MISTAKE


@dataclass(frozen=True, slots=True)
class IndexQuestion:
    """A hand at a count on one side of an index."""

    drill: ClassVar[str] = DrillAnswer.Drill.INDEX.value

    posed: HandQuestion
    call: odds.IndexCall

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        return cls(HandQuestion.from_facts(facts), odds.IndexCall.from_json(facts["call"]))

    @property
    def facts(self) -> Facts:
        return {**self.posed.facts, "cell": self.topic, "call": self.call.as_json()}

    @property
    def kind(self) -> str:
        return kind_of(self.call.system)

    @property
    def solution(self) -> Move:
        return self.call.play.move_at(self.call.count)

    @property
    def topic(self) -> str:
        return index_topic(self.call.system, self.call.play, self.solution)

    def accepts(self, answer: str) -> bool:
        return Move(answer) is self.solution


def index_topic(system: System, play: odds.IndexPlay, move: Move) -> str:
    """Names the side of a play on which `move` is right: `hi-lo/hard-16-10/hit-stand/stand`."""
    return f"{system}/{play.cell or INSURANCE}/{play.below}-{play.at_or_above}/{move}"


def is_index_topic(topic: str) -> bool:
    return "/" in topic


@dataclass(frozen=True, slots=True)
class QuizQuestion:
    """A question in words. Its name finds them, and the first of its choices is the right one."""

    drill: ClassVar[str] = DrillAnswer.Drill.QUIZ.value
    kind: ClassVar[str] = ""

    name: str
    order: tuple[int, ...]
    """The choices as they are shown. An answer is a place in this order."""

    @classmethod
    def from_facts(cls, facts: Facts) -> Self:
        return cls(facts["name"], tuple(facts["order"]))

    @property
    def facts(self) -> Facts:
        return {"name": self.name, "order": list(self.order)}

    def accepts(self, answer: str) -> bool:
        return self.order[int(answer)] == 0


Question = HandQuestion | IndexQuestion | QuizQuestion | CountQuestion

_TYPES: tuple[type[Question], ...] = get_args(Question)


def read_question(drill: str, facts: Facts) -> Question:
    return next(kind for kind in _TYPES if kind.drill == drill).from_facts(facts)


@dataclass(frozen=True, slots=True)
class QuestionSet:
    name: str
    """It starts the token of each answer, so the database lets a question be answered only once."""
    questions: tuple[Question, ...]

    def token(self, number: int) -> str:
        """Questions are numbered from 1."""
        return f"{self.name}-{number}"

    def answers_of(self, player: Player | None) -> list[DrillAnswer]:
        if player is None:
            return []
        tokens = [self.token(number) for number in range(1, len(self.questions) + 1)]
        return list(player.drill_answers.filter(token__in=tokens).order_by("id"))

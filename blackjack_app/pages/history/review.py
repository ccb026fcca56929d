"""A finished round, decision by decision."""

from collections.abc import Iterable
from dataclasses import dataclass

from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.hand import Hand
from blackjack_app.models import Decision, Round
from blackjack_app.selectors.assessment import Assessment
from blackjack_app.selectors.felt import finished_felt, with_results
from blackjack_app.selectors.felt_values import FeltView, WagerView
from blackjack_app.selectors.grades import stored_assessment
from blackjack_app.selectors.history import hand_numbers
from blackjack_app.selectors.questions import HandQuestion
from blackjack_app.selectors.tournaments import tables_hiding_grades


@dataclass(frozen=True, slots=True)
class Step:
    decision: Decision
    name: str
    hand_number: int | None
    """If the player had several hands."""
    hand: Hand
    hand_after: Hand
    assessed: Assessment | None
    drill: HandQuestion | None
    """A mistake, as a question to practise."""


@dataclass(frozen=True, slots=True)
class Review:
    record: Round
    felt: FeltView
    steps: tuple[Step, ...]
    shows_grades: bool = True

    @property
    def up(self) -> Hand:
        return Hand(self.felt.dealer.cards[: int(self.felt.rules.shows_up_card)])

    @property
    def mistakes(self) -> list[Decision]:
        counted = (step.decision for step in self.steps if step.decision.counts)
        return [each for each in counted if each.verdict == Decision.Verdict.MISTAKE]

    @property
    def missed_plays(self) -> int:
        return sum(step.decision.verdict == Decision.Verdict.MISSED for step in self.steps)

    @property
    def cost(self) -> int:
        return sum(decision.cost for decision in self.mistakes)


def review_of(round_id: int, player_id: int) -> Review | None:
    """The round with this player's own decisions; `None` unless it is finished and they were in it."""
    record = _finished_round(round_id)
    if record is None:
        return None
    felt = _felt_of(record)
    own = [wager for wager in felt.wagers if wager.player_id == player_id]
    return _review(record, felt, own) if own else None


def review_of_everyone(round_id: int) -> Review | None:
    """A tournament's round, with the decisions of all its people."""
    record = _finished_round(round_id)
    if record is None:
        return None
    felt = _felt_of(record)
    return _review(record, felt, felt.wagers_of_people)


def _finished_round(round_id: int) -> Round | None:
    finished = Round.objects.filter(pk=round_id, status=Round.Status.FINISHED).select_related("session")
    return with_results(finished).first()


def _felt_of(record: Round) -> FeltView:
    return finished_felt(record, record.session.rules, in_chips=record.session.kind.in_chips)


def _review(record: Round, felt: FeltView, wagers: Iterable[WagerView]) -> Review:
    own = {wager.wager_id: wager for wager in wagers}
    numbers = hand_numbers([record.pk]) if record.session.kind.is_for_one else {}
    decisions = list(Decision.objects.filter(wager__in=own).order_by("step"))
    shows_grades = not tables_hiding_grades([record.session])
    for decision in () if shows_grades else decisions:
        decision.verdict, decision.cost, decision.advice = "", 0, None
    steps = (
        Step(
            decision,
            own[decision.wager_id].name,
            numbers.get(decision.wager_id),
            Hand(parse_cards(decision.hand)),
            Hand(parse_cards(decision.hand_after)),
            stored_assessment(
                decision,
                rules=felt.rules,
                up=felt.up_card,
                bet=own[decision.wager_id].bet,
                in_chips=felt.in_chips,
            ),
            _drill_of(decision, record),
        )
        for decision in decisions
    )
    return Review(record, felt, tuple(steps), shows_grades)


def _drill_of(decision: Decision, record: Round) -> HandQuestion | None:
    if decision.verdict != Decision.Verdict.MISTAKE:
        return None
    return HandQuestion.from_decision(decision, record.session.rules, record.dealer_cards)

"""The mistakes that a player has yet to put right, from real rounds and from drills."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import QuerySet

from blackjack_app.domain.rules import CASINO, Rules
from blackjack_app.models import Decision, DrillAnswer, Player, Wager

from .count_questions import Facts
from .questions import HandQuestion

HISTORY_LENGTH = 200
RIGHT_ANSWERS_OWED = 2


@dataclass(frozen=True, slots=True)
class Mistake:
    facts: Facts
    """Those of the `HandQuestion` that was answered wrongly."""
    is_fresh: bool = False
    """Made in the latest real round, and not drilled since."""
    owed: int = RIGHT_ANSWERS_OWED

    @property
    def topic(self) -> str:
        return str(self.facts["cell"])

    @property
    def key(self) -> tuple[str, ...]:
        """With other moves on offer, a cell can have another answer."""
        return self.topic, *self.facts["offered"]


_Event = tuple[datetime, Mistake, bool]
"""When, what was asked, and whether the answer was right."""


def rules_last_played(player: Player | None) -> Rules:
    wager = _latest_wager(player) if player else None
    return wager.round.session.rules if wager else CASINO


def open_mistakes(player: Player, rules: Rules) -> list[Mistake]:
    """The latest mistake of each kind in this game, until it has been answered right twice in a row."""
    mistakes: dict[tuple[str, ...], Mistake] = {}
    events = [*_at_tables(player, rules), *_in_drills(player, rules)]
    for _time, asked, is_right in sorted(events, key=lambda event: event[0]):
        if not is_right:
            mistakes[asked.key] = asked
        elif earlier := mistakes.get(asked.key):
            mistakes[asked.key] = replace(earlier, is_fresh=False, owed=earlier.owed - 1)
    return [mistake for mistake in mistakes.values() if mistake.owed > 0]


def _own_wagers(player: Player) -> QuerySet[Wager]:
    return Wager.objects.in_stats().filter(player=player, round__dealt_at__isnull=False).order_by("-id")


def _latest_wager(player: Player) -> Wager | None:
    return _own_wagers(player).select_related("round__session").first()


def _at_tables(player: Player, rules: Rules) -> Iterator[_Event]:
    rounds_by_wager = dict(_own_wagers(player).values_list("pk", "round")[:HISTORY_LENGTH])
    latest_round = next(iter(rounds_by_wager.values()), None)
    decisions = Decision.objects.filter(
        wager__in=list(rounds_by_wager),
        round__session__game=rules.game,
        source=Decision.Source.PLAYER,
        verdict=Decision.Verdict.MISTAKE,
    )
    for decision in decisions.select_related("round__session").order_by("id"):
        round_row = decision.round
        assert round_row.dealt_at is not None
        question = HandQuestion.from_decision(decision, round_row.session.rules, round_row.dealer_cards)
        yield round_row.dealt_at, Mistake(question.facts, is_fresh=round_row.pk == latest_round), False


def _in_drills(player: Player, rules: Rules) -> Iterator[_Event]:
    answers = player.drill_answers.revealed().filter(drill=DrillAnswer.Drill.STRATEGY).order_by("-id")
    for answer in reversed(answers[:HISTORY_LENGTH]):
        if answer.question["game"] == rules.game:
            yield answer.answered_at, Mistake(answer.question), answer.is_right

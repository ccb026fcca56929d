"""The mistakes that a player has yet to put right, from real rounds and from drills."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import QuerySet

from blackjack_app.domain.rules import CASINO, Rules
from blackjack_app.models import Decision, DrillAnswer, GameSession, Player, Wager

HISTORY_LENGTH = 200
RIGHT_ANSWERS_OWED = 2


@dataclass(frozen=True, slots=True)
class Mistake:
    cell: str
    hand: str
    offered: tuple[str, ...]
    is_fresh: bool = False
    """Made in the latest real round, and not drilled since."""
    owed: int = RIGHT_ANSWERS_OWED


_Event = tuple[datetime, str, Mistake | None]
"""When, in which cell, and the mistake; `None` is a right answer in a drill."""


def rules_last_played(player: Player | None) -> Rules:
    wager = _latest_wager(player) if player else None
    return wager.round.session.rules if wager else CASINO


def open_mistakes(player: Player, rules: Rules) -> list[Mistake]:
    """The latest mistake in each cell of this game, until it has been answered right twice in a row."""
    mistakes: dict[str, Mistake] = {}
    events = [*_at_tables(player, rules), *_in_drills(player, rules)]
    for _time, cell, mistake in sorted(events, key=lambda event: event[0]):
        if mistake:
            mistakes[cell] = mistake
        elif earlier := mistakes.get(cell):
            mistakes[cell] = replace(earlier, is_fresh=False, owed=earlier.owed - 1)
    return [mistake for mistake in mistakes.values() if mistake.owed > 0]


def _own_wagers(player: Player) -> QuerySet[Wager]:
    # At a shared device, nobody knows which seat was the player's own.
    wagers = Wager.objects.filter(player=player, round__dealt_at__isnull=False)
    return wagers.exclude(round__session__mode=GameSession.Mode.LOCAL).order_by("-id")


def _latest_wager(player: Player) -> Wager | None:
    return _own_wagers(player).select_related("round__session").first()


def _at_tables(player: Player, rules: Rules) -> Iterator[_Event]:
    wagers = list(_own_wagers(player).values_list("pk", flat=True)[:HISTORY_LENGTH])
    decisions = Decision.objects.filter(
        wager__in=wagers,
        round__session__game=rules.game,
        source=Decision.Source.PLAYER,
        verdict=Decision.Verdict.MISTAKE,
    )
    columns = ("round__dealt_at", "wager_id", "cell", "hand", "offered")
    for time, wager_id, cell, hand, offered in (
        decisions.exclude(cell="").order_by("id").values_list(*columns)
    ):
        yield time, cell, Mistake(cell, hand, tuple(offered.split()), is_fresh=wager_id == wagers[0])


def _in_drills(player: Player, rules: Rules) -> Iterator[_Event]:
    answers = player.drill_answers.filter(drill=DrillAnswer.Drill.STRATEGY).order_by("-id")
    for answer in reversed(answers[:HISTORY_LENGTH]):
        facts = answer.question
        if facts["game"] == rules.game:
            mistake = Mistake(facts["cell"], facts["hand"], tuple(facts["offered"]))
            yield answer.answered_at, mistake.cell, None if answer.is_right else mistake

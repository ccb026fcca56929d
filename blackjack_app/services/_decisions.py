"""Stores each move with its grade."""

from bisect import insort
from dataclasses import dataclass
from datetime import datetime

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Round
from blackjack_app.models import Decision
from blackjack_app.selectors.grades import grade_columns

from ._locking import LockedTable
from .late_grades import grade_later


@dataclass(frozen=True, slots=True)
class How:
    """Who made a move. A player's comes graded, an absent player's is graded afterwards, a bot's never."""

    source: Decision.Source
    offered: tuple[Move, ...] = ()
    grade: odds.Grade | None = None


def record_decision(
    state: LockedTable, index: int, move: Move, *, after: Round, how: How, now: datetime
) -> None:
    before, wager = state.play, state.wagers[index]
    assert before is not None
    step = before.step_of(index)
    offered = how.offered or state.offered_to(index, state.bankroll_of(wager.seat))
    decision = Decision.objects.create(
        round_id=state.record.pk,
        wager_id=wager.pk,
        step=step,
        move=move,
        offered=" ".join(offered),
        source=how.source,
        hinted=wager.hinted_step == step,
        hand=str(before.seats[index].hands[before.hand_to_play].hand),
        hand_after=str(after.seats[index].hands[before.hand_to_play].hand),
        **(grade_columns(how.grade, bet=wager.bet) if how.grade else {}),
    )
    # Seats answer insurance in any order.
    insort(state.decisions, decision, key=lambda each: each.step)
    if how.grade is None and not wager.is_bot:
        grade_later(decision, state.situation_of(index), now=now)

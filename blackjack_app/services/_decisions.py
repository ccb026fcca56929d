"""Stores each move with its grade."""

from bisect import insort
from dataclasses import dataclass

from django.db import transaction

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Round
from blackjack_app.models import Decision, GameSession
from blackjack_app.selectors.grades import grade_columns

from ._lock_order import note_lock
from ._locking import LockedTable
from ._sums import add_late_grade
from ._transaction import write_transaction


@dataclass(frozen=True, slots=True)
class How:
    """Who made a move. A player's comes graded, an absent player's is graded afterwards, a bot's never."""

    source: Decision.Source
    offered: tuple[Move, ...] = ()
    grade: odds.Grade | None = None


def record_decision(state: LockedTable, index: int, move: Move, *, after: Round, how: How) -> None:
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
        situation = state.situation_of(index)
        # Robust: the move is stored by then, and a lost grade must stop neither the request nor later hooks.
        transaction.on_commit(
            lambda: _grade_late(state.table, decision, situation, offered, wager.bet), robust=True
        )


def _grade_late(
    table: GameSession, decision: Decision, situation: odds.Situation, offered: tuple[Move, ...], bet: int
) -> None:
    columns = grade_columns(odds.grade(situation, Move(decision.move), offered), bet=bet)
    with write_transaction():
        if columns["verdict"] != Decision.Verdict.MISTAKE:
            Decision.objects.filter(pk=decision.pk).update(**columns)
            return
        # Its cost goes into the running sums, here or when the round ends, and must not slip between.
        note_lock(table.code)
        GameSession.objects.select_for_update().filter(pk=table.pk).first()
        Decision.objects.filter(pk=decision.pk).update(**columns)
        add_late_grade(decision.pk)

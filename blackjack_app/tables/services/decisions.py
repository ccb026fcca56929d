"""Stores each move with its grade. An absent player's is graded after the commit, or else by the ticker."""

from bisect import insort
from dataclasses import dataclass, fields
from datetime import datetime, timedelta

from django.db import transaction

from blackjack_app import odds
from blackjack_app.core.transactions import locking, write_transaction
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import RoundState
from blackjack_app.models import Decision, GameSession, LateGrade
from blackjack_app.strategy.queries.grades import grade_columns

from .locking import LockedTable
from .sums import add_late_grade

TICKER_TAKES_OVER_AFTER = timedelta(seconds=10)


@dataclass(frozen=True, slots=True)
class DecisionSource:
    """Who made a move. A player's comes graded, an absent player's is graded afterwards, a bot's never."""

    source: Decision.Source
    offered: tuple[Move, ...] = ()
    grade: odds.Grade | None = None


def record_decision(
    state: LockedTable, index: int, move: Move, *, after: RoundState, how: DecisionSource, now: datetime
) -> None:
    before, wager = state.round, state.wagers[index]
    assert before is not None
    step = before.step_of(index)
    offered = how.offered or state.offered_to(index, state.bankroll_of(wager.seat))
    decision = Decision(
        round_id=state.round_row.pk,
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
    state.writes.add(decision)
    # Seats answer insurance in any order.
    insort(state.decisions, decision, key=lambda each: each.step)
    if how.grade is None and not wager.is_bot:
        state.writes.flush()  # For its id.
        grade_later(decision, state.situation_of(index), now=now)


def grade_later(decision: Decision, situation: odds.Situation, *, now: datetime) -> None:
    facts = {each.name: getattr(situation, each.name) for each in fields(situation) if each.name != "rules"}
    LateGrade.objects.create(decision=decision, situation=facts, due_at=now + TICKER_TAKES_OVER_AFTER)
    # Robust: the move is stored by then, and a failure must stop neither the request nor later hooks.
    transaction.on_commit(lambda: give_late_grade(decision.pk), robust=True)


def give_late_grade(decision_id: int) -> None:
    waiting = LateGrade.objects.filter(pk=decision_id)
    if not (late := waiting.select_related("decision__wager", "decision__round__session").first()):
        return
    decision, table = late.decision, late.decision.round.session
    facts = late.situation | {name: tuple(late.situation[name]) for name in ("hand", "unseen")}
    offered = tuple(map(Move, decision.offered.split()))
    grade = odds.grade(odds.Situation(table.rules, **facts), Move(decision.move), offered)
    with write_transaction():
        # Its cost goes into the running sums, here or when the round ends, and must not slip between.
        locking.send(GameSession, code=table.code)
        GameSession.objects.select_for_update().filter(pk=table.pk).first()
        if waiting.delete()[0]:
            Decision.objects.filter(pk=decision_id).update(**grade_columns(grade, bet=decision.wager.bet))
            add_late_grade(decision_id)

"""Grades of moves made for absent players. They are given after the commit, or else by the ticker."""

from dataclasses import fields
from datetime import datetime, timedelta

from django.db import transaction

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.models import Decision, GameSession, LateGrade
from blackjack_app.selectors.grades import grade_columns

from ._lock_order import note_lock
from ._sums import add_late_grade
from ._transaction import write_transaction

TICKER_TAKES_OVER_AFTER = timedelta(seconds=10)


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
        note_lock(table.code)
        GameSession.objects.select_for_update().filter(pk=table.pk).first()
        if waiting.delete()[0]:
            Decision.objects.filter(pk=decision_id).update(**grade_columns(grade, bet=decision.wager.bet))
            add_late_grade(decision_id)

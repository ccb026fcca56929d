"""Stores each move with its grade."""

from dataclasses import dataclass
from functools import partial

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Round
from blackjack_app.models import Decision
from blackjack_app.selectors.assessment import grade_columns
from blackjack_app.selectors.state import TableState

from ._transaction import write_transaction


@dataclass(frozen=True, slots=True)
class How:
    """Who made a move. A player's comes graded; one made for an absent player is graded afterwards."""

    source: Decision.Source
    offered: tuple[Move, ...] = ()
    grade: odds.Grade | None = None


def record_decision(state: TableState, index: int, move: Move, *, after: Round, how: How) -> None:
    before, wager = state.play, state.wagers[index]
    assert before is not None
    step, offered = before.step_of(index), how.offered or state.offered_to(index)
    decision = Decision.objects.create(
        round=state.record,
        wager=wager,
        step=step,
        move=move,
        offered=" ".join(offered),
        source=how.source,
        hinted=wager.hinted_step == step,
        hand=str(before.seats[index].hands[before.hand_to_play].hand),
        hand_after=str(after.seats[index].hands[before.hand_to_play].hand),
        **(grade_columns(how.grade, bet=wager.bet) if how.grade else {}),
    )
    if how.grade is None:
        state.afterwards.append(partial(_grade_late, decision, state.situation_of(index), offered))


def _grade_late(decision: Decision, situation: odds.Situation, offered: tuple[Move, ...]) -> None:
    columns = grade_columns(odds.grade(situation, Move(decision.move), offered), bet=decision.wager.bet)
    with write_transaction():
        Decision.objects.filter(pk=decision.pk).update(**columns)


def count_accuracy(state: TableState) -> None:
    """At settlement: note on each wager how many of its moves count, and how many of those were mistakes."""
    wagers = {wager.pk: wager for wager in state.wagers}
    counted = Decision.objects.filter(round=state.record, source=Decision.Source.PLAYER, hinted=False)
    for wager_id, verdict in counted.values_list("wager_id", "verdict"):
        wagers[wager_id].counted_moves += 1
        wagers[wager_id].mistakes += verdict == Decision.Verdict.MISTAKE

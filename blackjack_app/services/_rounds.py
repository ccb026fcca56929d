"""A round's life inside a locked table: the deal and the moves."""

from datetime import datetime

from blackjack_app.domain.moves import Move
from blackjack_app.domain.round import Phase
from blackjack_app.models import Decision, Round
from blackjack_app.models.tables import RESULT_PAUSE
from blackjack_app.selectors.bot_chart import StoredChart, stored_chart

from ._bot_bets import place_bot_bets
from ._clock import start_clock
from ._decisions import How, record_decision
from ._locking import LockedTable
from ._seats import count_missed_rounds
from ._set_hands import end_table, is_decided, place_missing_bets
from ._settlement import finish
from ._stakes import take_stake


def deal_if_all_have_bet(state: LockedTable, *, now: datetime) -> None:
    if state.table.kind.plays_set_hands:
        _deal_set_hand_if_all_have_bet(state, now)
    elif not state.wagers:
        state.table.deadline = None
    elif len(state.wagers) == len(state.people):
        deal(state, now=now)
    elif state.table.deadline is None:
        start_clock(state, now=now)


def _deal_set_hand_if_all_have_bet(state: LockedTable, now: datetime) -> None:
    if is_decided(state):
        end_table(state, now=now)  # A seat was freed, and those that are left all have a place.
    elif not state.awaited_seats:
        state.table.deadline = min(state.table.deadline or now, now + RESULT_PAUSE)
    elif all(map(state.has_bet, state.awaited_seats)):
        deal(state, now=now)


def deal(state: LockedTable, *, now: datetime) -> None:
    if state.table.kind.plays_set_hands:
        place_missing_bets(state, now=now)
    else:
        place_bot_bets(state)
        count_missed_rounds(state, now=now)
    state.play = state.deal()
    state.record.status = Round.Status.PLAYING
    state.record.dealt_at = now
    state.record.shoe_number += state.shoe != state.committed_shoe
    state.record.save(update_fields=["status", "dealt_at", "shoe_number"])
    start_clock(state, now=now)
    carry_on(state, now=now)


def make_move(state: LockedTable, index: int, move: Move, *, how: How, now: datetime) -> None:
    """Play one move for wager `index` and take its price. Call `carry_on` afterwards."""
    before = state.play
    assert before is not None
    after = before.play(move, index)
    record_decision(state, index, move, after=after, how=how, now=now)
    take_stake(state, state.wagers[index], before.price(move, index), step=before.step_of(index), now=now)
    state.play = after
    # All seats answer insurance against one deadline.
    if state.play.phase is not Phase.INSURANCE:
        start_clock(state, now=now)


def carry_on(state: LockedTable, *, now: datetime) -> None:
    """Move for bots and for those who have left, then store the round, or settle it if it is over."""
    _move_for_the_unattended(state, now)
    assert state.play is not None
    state.record.set_moves(state.play.moves)
    if state.play.is_finished:
        finish(state, now=now)
    else:
        state.record.save(update_fields=["moves"])


def _move_for_the_unattended(state: LockedTable, now: datetime) -> None:
    chart: StoredChart | None = None
    while state.play and (index := _unattended_turn(state)) is not None:
        if state.wagers[index].is_bot:
            chart = chart or stored_chart(state.table.rules)
            offered = state.offered_to(index)
            move, how = chart.move(state.situation_of(index), offered), How(Decision.Source.BOT, offered)
        elif state.wagers[index].seat.is_leaving:
            move, how = state.play.idle_move, How(Decision.Source.LEFT)
        else:
            move, how = state.play.idle_move, How(Decision.Source.TIMEOUT)
        make_move(state, index, move, how=how, now=now)


def _unattended_turn(state: LockedTable) -> int | None:
    """The first wager that owes a move, and has no person to make it."""
    assert state.play is not None
    waiting = ((index, state.wagers[index].seat) for index in state.play.waiting_seats)
    return next((index for index, seat in waiting if seat.is_bot or seat.is_leaving or seat.is_absent), None)

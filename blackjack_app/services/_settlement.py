"""Settles a finished round: its hands, payouts and scores, and the next round's shoe."""

import secrets
from datetime import datetime
from itertools import starmap

from blackjack_app.domain.cards import format_cards
from blackjack_app.domain.moves import Outcome
from blackjack_app.domain.settlement import SeatResult, settle
from blackjack_app.models import Decision, Hand, Round, Wager
from blackjack_app.selectors.felt import settled_felt, settled_wager

from ._locking import LockedTable
from ._opening import open_next_round
from ._seats import free_leaving_seats
from ._set_hands import count_hand
from ._stakes import pay_out
from .signals import round_settled


def finish(state: LockedTable, *, now: datetime) -> None:
    play, record, decisions = state.play, state.record, state.decisions
    assert play is not None
    results = list(zip(state.wagers, settle(play), strict=True))
    hands = {wager: _hand_rows(wager, result) for wager, result in results}
    Hand.objects.bulk_create(row for rows in hands.values() for row in rows)
    for (wager, result), seat in zip(results, play.seats, strict=True):
        _pay(state, wager, result, insurance=seat.insurance, now=now)
        _keep_score(wager, result)
    record.status, record.finished_at = Round.Status.FINISHED, now
    record.cards, record.dealer_cards = format_cards(play.cards), str(play.dealer)
    record.secret, record.link_salt = state.secret.hex(), secrets.token_hex(8)
    record.save(
        update_fields=["status", "finished_at", "moves", "cards", "dealer_cards", "secret", "link_salt"]
    )
    if state.known_past:
        felt = settled_felt(
            record, play.rules, starmap(settled_wager, hands.items()), in_chips=state.table.kind.in_chips
        )
        state.known_past = state.known_past.after(felt, state.decisions)
    free_leaving_seats(state, now=now)
    remainder = state.shoe.after_round(play.cards, play.rules.penetration)
    open_next_round(state, remainder.ready_for(len(state.seats)))
    if state.table.kind.plays_set_hands:
        count_hand(state, first_position=next(iter(hands)).seat.position, now=now)
    round_settled.send(
        sender=Round, state=state, record=record, wagers=list(hands), decisions=decisions, now=now
    )


def _hand_rows(wager: Wager, result: SeatResult) -> list[Hand]:
    return [
        Hand(
            wager_id=wager.pk,
            index=index,
            cards=str(each.held.hand),
            stake=each.held.stake,
            outcome=each.outcome,
            payout=each.payout,
        )
        for index, each in enumerate(result.hands)
    ]


def _pay(state: LockedTable, wager: Wager, result: SeatResult, *, insurance: int, now: datetime) -> None:
    verdicts = [each.verdict for each in state.decisions if each.wager_id == wager.pk and each.counts]
    wager.counted_moves, wager.mistakes = len(verdicts), verdicts.count(Decision.Verdict.MISTAKE)
    wager.status, wager.insurance, wager.profit = Wager.Status.SETTLED, insurance, result.profit
    wager.save(update_fields=["status", "insurance", "profit", "counted_moves", "mistakes"])
    pay_out(state, wager, result.payout, now=now)


def _keep_score(wager: Wager, result: SeatResult) -> None:
    seat, outcomes = wager.seat, [hand.outcome for hand in result.hands]
    wins, pushes = (
        outcomes.count(Outcome.WIN) + outcomes.count(Outcome.BLACKJACK),
        outcomes.count(Outcome.PUSH),
    )
    seat.wins += wins
    seat.pushes += pushes
    seat.losses += len(outcomes) - wins - pushes
    seat.profit += result.profit
    seat.last_bet = wager.bet
    seat.counted_moves += wager.counted_moves
    seat.mistakes += wager.mistakes
    seat.save(update_fields=["wins", "pushes", "losses", "profit", "last_bet", "counted_moves", "mistakes"])

"""Plays through the services, with a stacked deck and a clock that the test sets."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier

from django.db import connection
from django.db.models import Sum

from blackjack_app.core import players
from blackjack_app.core.ledger import post
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import rules_for
from blackjack_app.models import Bankroll, GameSession, Transfer
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import live, play, tables, timeouts
from tests.support.stacking import seed_for

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def new_player(name="ara", balance=None):
    player = players.create_player(name=name, now=NOON)
    if balance is not None:
        set_balance(player, balance)
    return player


def set_balance(player, balance):
    bankroll = Bankroll.objects.get(player=player)
    post(bankroll, Transfer.Kind.ADJUSTMENT, balance - bankroll.balance, note="test", now=NOON)


def balance_of(player):
    """The player's balance, which must be the sum of their ledger."""
    bankroll = Bankroll.objects.get(player=player)
    assert bankroll.balance == bankroll.transfers.aggregate(total=Sum("amount"))["total"]
    return bankroll.balance


def solo_table(player, game="casino", *, own_hands=1, bots=0, **options):
    rules, mode = rules_for(game, options), GameSession.Mode.SOLO
    return tables.open_table(
        player=player, rules=rules, mode=mode, own_hands=own_hands, bots=bots, now=NOON
    ).code


def live_table(host, *others, game="casino", **choices):
    choices = {"turn_seconds": 30, **choices}
    code = tables.open_table(
        player=host, rules=rules_for(game), mode=GameSession.Mode.LIVE, now=NOON, **choices
    ).code
    for player in others:
        live.sit_down(code=code, player=player, name=player.name, now=NOON)
    return code


def seed_among_bots(code, bettors, values):
    """The seed for all the bettors to bring, since bots bring none."""
    ids = {player.pk for player in bettors}
    dealt_to = [seat for seat in load_state(code).seats if seat.is_bot or seat.player_id in ids]
    return seed_for(code, values, other_seeds=["" if seat.is_bot else None for seat in dealt_to])


def all_bet(code, bettors, values, *, now=NOON):
    seed = seed_among_bots(code, bettors, values)
    for player in bettors:
        bet(code, player, seed=seed, now=now)


def bet(code, player, values="", *, bets=(10_000,), seed=None, now=NOON):
    number = load_state(code).round_row.number
    seeds = ["" if seat.is_bot else None for seat in load_state(code).seats]
    seed = seed_for(code, values, other_seeds=seeds) if seed is None else seed
    play.place_bets(code=code, player=player, number=number, bets=bets, seed=seed, now=now)


def next_move(code, player, word, *, now=NOON):
    """A call that makes this move at the present step, as a button on the page would."""
    state = load_state(code)
    index = state.turn_of(player)
    step = state.round.step_of(state.round.waiting_seats[0] if index is None else index)
    number = state.round_row.number
    return lambda: play.play_move(
        seen=state, player=player, number=number, step=step, move=Move(word), now=now
    )


def move(code, player, words, *, now=NOON):
    for word in words.split():
        next_move(code, player, word, now=now)()


def run_out_the_clock(code):
    """Until the round is over."""
    while deadline := load_state(code).table.deadline:
        timeouts.expire(code=code, now=deadline)


def at_once(calls):
    """Run the calls together, each on its own connection. Each gives None, or the reason it was refused."""
    start = Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            call()
        except RefusalError as refusal:
            return refusal.reason
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))

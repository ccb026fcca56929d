"""Requests that arrive together, each on a connection of its own."""

from functools import partial

import pytest

from blackjack_app.domain.rules import CASINO
from blackjack_app.models import Decision, GameSession, Transfer, Wager
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.services import money, play, tables
from tests.support.stacking import seed_for
from tests.support.tables import NOON, at_once, balance_of, bet, new_player, next_move, solo_table

pytestmark = pytest.mark.django_db(transaction=True)


def first_bet(code, player, won):
    seed = seed_for(code, "T 6 9")
    return partial(play.place_bets, code=code, player=player, number=1, bets=[won], seed=seed, now=NOON)


def test_eight_deals_at_once_take_one_stake():
    ara = new_player()

    results = at_once([first_bet(solo_table(ara), ara, 10_000)] * 8)

    assert (results.count(None), results.count(TableError.STALE)) == (1, 7)
    assert (Wager.objects.count(), balance_of(ara)) == (1, 990_000)


@pytest.mark.parametrize(
    ("word", "values", "balance"), [("hit", "2 6 3", 990_000), ("stand", "T T T 9", 1_010_000)]
)
def test_eight_moves_at_once_act_once(word, values, balance):
    ara = new_player()
    code = solo_table(ara)
    bet(code, ara, values)

    results = at_once([next_move(code, ara, word)] * 8)

    assert (results.count(None), results.count(TableError.STALE)) == (1, 7)
    assert (Decision.objects.count(), balance_of(ara)) == (1, balance)


def test_one_bankroll_cannot_be_staked_whole_at_several_tables_at_once():
    ara = new_player()

    results = at_once([first_bet(solo_table(ara), ara, 1_000_000) for _ in range(6)])

    assert (results.count(None), results.count(TableError.BET_NOT_COVERED), balance_of(ara)) == (1, 5, 0)


def test_eight_refills_at_once_refill_once():
    ara = new_player(balance=5)

    at_once([partial(money.refill, player=ara, now=NOON)] * 8)

    assert (Transfer.objects.filter(kind="refill").count(), balance_of(ara)) == (1, 1_000_000)


def test_a_double_click_in_the_lobby_opens_one_table():
    at_once([partial(tables.open_or_resume_solo, player=new_player(), rules=CASINO, now=NOON)] * 8)

    assert GameSession.objects.count() == 1


def test_tables_opened_at_once_stop_at_the_limit():
    ara = new_player()
    for _ in range(tables.MAX_OPEN_TABLES - 1):
        solo_table(ara)

    assert at_once([partial(solo_table, ara)] * 8).count(TableError.TOO_MANY_TABLES) == 7

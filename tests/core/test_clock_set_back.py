from datetime import timedelta

import pytest

from blackjack_app.accounts.services.users import LOGINS
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import live, timeouts
from tests.support.tables import NOON, bet, live_table, new_player
from tests.support.tournaments import look, play_hand, started, stored, table_codes

pytestmark = pytest.mark.django_db

ELEVEN = NOON - timedelta(hours=1)


def after(seconds):
    return ELEVEN + timedelta(seconds=seconds)


def test_a_turn_starts_again_and_lasts_its_usual_time():
    ara = new_player()
    code = live_table(ara)
    bet(code, ara, "2 6 3")

    timeouts.expire(code=code, now=ELEVEN)

    timeouts.expire(code=code, now=after(29))
    assert load_state(code).table.deadline == after(30)
    timeouts.expire(code=code, now=after(30))
    assert load_state(code).round is None


def test_a_few_seconds_between_two_machines_change_nothing():
    ara = new_player()
    code = live_table(ara)
    bet(code, ara, "2 6 3")

    timeouts.expire(code=code, now=NOON - timedelta(seconds=5))

    assert load_state(code).table.deadline == NOON + timedelta(seconds=30)


def test_a_tournament_keeps_its_pace_and_finds_its_winner():
    code = started(new_player(), new_player("bom"), hands=1)
    (table,) = table_codes(code)

    look(code, ELEVEN)
    assert load_state(table).table.deadline == after(36)
    play_hand(table, [1000, 2000], "T T 9 T T 9")
    look(code, ELEVEN)

    assert stored(code).is_over


def test_a_pause_between_reactions_and_a_limit_do_not_grow():
    ara = new_player()
    code = live_table(ara)
    live.react(code=code, player=ara, reaction="👍", now=NOON)
    for _ in range(LOGINS.attempts):
        LOGINS.spend("ara", now=NOON)

    live.react(code=code, player=ara, reaction="👍", now=ELEVEN)
    LOGINS.spend("ara", now=ELEVEN)

    assert load_state(code).seats[0].reacted_at == ELEVEN

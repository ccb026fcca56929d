"""What a process remembers of a table is always what the database holds."""

import random
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection

from blackjack_app.accounts.services import closing
from blackjack_app.core.fragments import fragment
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player
from blackjack_app.tables.presenters.shared import shared_view
from blackjack_app.tables.presenters.table import table_view
from blackjack_app.tables.queries.loading import cache_state, load_state, read_state
from blackjack_app.tables.queries.past import Departure
from blackjack_app.tables.services import live, names, play, tables, timeouts, voiding
from blackjack_app.tables.services.locking import changing_table
from blackjack_app.tables.services.settlement import void_round
from tests.support.drift import contents_of
from tests.support.tables import NOON, bet, live_table, move, new_player, next_move, solo_table

pytestmark = pytest.mark.django_db


def everything_in(state, viewers):
    shared = shared_view(state, now=NOON)
    views = [table_view(state, shared, viewer) for viewer in viewers]
    return contents_of(state, with_past=True), shared, shared.scoreboard, views


def act(chance, code, player, now):
    state, at = load_state(code), {"code": code, "now": now}
    if chance.random() < 0.75 and state.seats_of(player):
        if (index := state.turn_of(player)) is None:
            return bet(code, player, seed="", now=now)
        return move(code, player, chance.choice(state.round.legal_moves(index)), now=now)
    step = state.round.step_of(state.round.waiting_seats[0]) if state.round else 0
    actions = [
        lambda: live.sit_down(**at, player=player, name=player.name),
        lambda: live.sit_down(**at, player=player, name=f"p{chance.randrange(99)}"),
        lambda: live.rename_seat(**at, player=player, name=f"p{chance.randrange(99)}"),
        lambda: live.react(**at, player=player, reaction="👍"),
        lambda: live.set_listed(**at, host=player, is_listed=not state.table.is_listed),
        lambda: live.free_seat_of_another(
            **at, host=player, seat_id=state.seats[-1].pk if state.seats else 0
        ),
        lambda: play.take_hint(**at, player=player, number=state.round_row.number, step=step),
        lambda: tables.leave_table(**at, player=player),
        lambda: timeouts.expire(**at),
        lambda: timeouts.expire(**at),
    ]
    return chance.choice(actions)()


@pytest.mark.slow
def test_after_any_change_the_remembered_table_is_the_stored_one():
    chance, people = random.Random(1), [new_player(name) for name in ("ara", "bom", "cho")]
    code = live_table(*people)

    for turn in range(400):
        player = Player.objects.get(pk=chance.choice(people).pk)
        with suppress(RefusalError):
            act(chance, code, player, NOON + timedelta(seconds=10 * turn))
        assert everything_in(load_state(code), [player]) == everything_in(read_state(code), [player])

    assert load_state(code).round_row.number > 10


@pytest.mark.parametrize(
    "change",
    [
        lambda player: names.rename(player=player, name="new"),
        lambda player: closing.close_account(player=player, now=NOON),
        lambda player: voiding.void_open_rounds(now=NOON),
    ],
)
def test_changes_from_away_from_the_table_reach_it(change):
    ara, bom = new_player("ara"), new_player("bom")
    solo, left = solo_table(ara), live_table(ara)
    bet(left, ara, "T 9 T 9")
    move(left, ara, "stand")
    live.sit_down(code=left, player=bom, name="bom", now=NOON)
    tables.leave_table(code=left, player=ara, now=NOON)
    before = [everything_in(load_state(code), [bom]) for code in (solo, left)]

    change(ara)

    after = [everything_in(load_state(code), [bom]) for code in (solo, left)]
    assert before != after == [everything_in(read_state(code), [bom]) for code in (solo, left)]


def test_a_process_that_missed_a_move_does_not_make_it_again():
    code = solo_table(ara := new_player())
    bet(code, ara, "2 9 3 9 2")
    missed, hit = load_state(code), next_move(code, ara, "hit")
    hit()
    cache_state(missed)

    with pytest.raises(RefusalError):
        hit()

    assert len(missed.round.cards) == 4
    assert len(load_state(code).round.cards) == 5


def test_any_field_of_a_table_that_is_changed_is_stored():
    code = live_table(new_player())

    with changing_table(code, now=NOON) as state:
        state.table.turn_seconds, state.table.allows_hints = 45, False

    stored = read_state(code).table
    assert (stored.turn_seconds, stored.allows_hints) == (45, False)


def test_a_change_that_is_remembered_and_not_stored_fails_any_test():
    code = live_table(new_player())

    with pytest.raises(AssertionError), changing_table(code, now=NOON) as state:
        state.seats[0].missed_rounds = 2


def test_a_fragment_refuses_a_model_however_deep_it_lies():
    seat = load_state(live_table(new_player())).seats[0]

    for value in (seat, (Departure(seat, 0, 0, 0),)):
        with pytest.raises(TypeError, match="Seat"):
            fragment("table/controls/_chips.html", value=value)


def test_the_past_outlasts_a_change_in_another_process_unless_that_altered_it():
    ara, bom = new_player("ara"), new_player("bom")
    stale = load_state(code := live_table(ara))
    past = stale.past

    def as_another_process_reads_it():
        cache_state(stale)
        return load_state(code)

    live.react(code=code, player=ara, reaction="👍", now=NOON)
    assert as_another_process_reads_it().past is past

    live.sit_down(code=code, player=bom, name="bom", now=NOON)
    tables.leave_table(code=code, player=bom, now=NOON)
    assert list(as_another_process_reads_it().past.departures) == [bom.pk]

    stale = load_state(code)
    closing.close_account(player=bom, now=NOON)
    assert as_another_process_reads_it().past.departures[bom.pk].seat.name == f"#{bom.pk}"


@pytest.mark.parametrize("ending", ["played", "void"])
def test_a_round_that_another_process_ended_joins_the_past_as_it_is_stored(ending):
    code = solo_table(ara := new_player(), bots=2)
    bet(code, ara, "? T ? 6 ? 9")
    stale = load_state(code)
    assert stale.past.recent == ()

    if ending == "played":
        move(code, ara, "stand")
    else:
        with changing_table(code, now=NOON) as state:
            void_round(state, now=NOON)

    cache_state(stale)
    assert contents_of(load_state(code), with_past=True) == contents_of(read_state(code), with_past=True)
    assert len(load_state(code).past.recent) == (ending == "played")


def test_a_process_that_missed_one_hands_insurance_takes_the_next_hands(guest):
    guest.open_table(mode="solo", own_hands=2).deal("T T A 9 9 5")
    missed = load_state(guest.code)
    guest.move("decline")

    cache_state(missed)

    assert (guest.move("decline").alerts, "stand" in guest.moves) == ("", True)


def leave(code, player):
    tables.leave_table(code=code, player=player, now=NOON)


def void(code, _player):
    with changing_table(code, now=NOON) as state:
        void_round(state, now=NOON)


@pytest.mark.parametrize("rows", ["seat", "wager", "decision"])
@pytest.mark.parametrize("change", [leave, void, partial(move, words="hit")], ids=["leave", "void", "hit"])
def test_a_table_that_changes_between_two_queries_is_read_again(change, rows):
    code = live_table(ara := new_player())
    bet(code, ara, "2 6 3 2 2")
    move(code, ara, "hit")
    changes = [change]

    def change_before_the_rows_are_read(execute, sql, *arguments):
        if f'FROM "blackjack_app_{rows}"' in sql and changes:
            changes.pop()(code, ara)
        return execute(sql, *arguments)

    with connection.execute_wrapper(change_before_the_rows_are_read):
        state = read_state(code)

    assert not changes
    assert contents_of(state, with_past=False) == contents_of(read_state(code), with_past=False)
    if change is leave:
        assert (state.seats, state.turn_of(ara)) == ([], None)

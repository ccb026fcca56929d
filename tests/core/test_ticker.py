"""What the ticker does as time passes, and what an outage or an empty room does not decide."""

from datetime import timedelta
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from blackjack_app import ticker
from blackjack_app.accounts.services import pruning
from blackjack_app.core import heartbeat
from blackjack_app.domain.cards import DECK
from blackjack_app.domain.shoe import Shoe
from blackjack_app.models import Decision, GameSession, Player, Round, RoundSecret
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import timeouts
from blackjack_app.ticker import tick
from blackjack_app.tournaments.services import advancing, hosting, pausing
from tests.support.stacking import reseal
from tests.support.tables import NOON, all_bet, at_once, live_table, new_player
from tests.support.tournaments import (
    after,
    assert_books_are_clean,
    deal_hand,
    in_dealing_order,
    look,
    overview,
    people,
    play_hand,
    started,
    stored,
    table_codes,
    tick_through,
)

pytestmark = pytest.mark.django_db
DAY = 24 * 60 * 60


def hard_eights():
    """A live table at which the first of three has to act, until 30 seconds past noon."""
    players = people(3)
    all_bet(code := live_table(*players), players, "5 5 5 5 3 3 3 3")
    return code


def until(end, start=0):
    return range(start, end + 1, 2)


def watched_ticks(code, seconds):
    viewer = Player.objects.filter(entries__tournament__code=code).first()
    for each in seconds:
        pausing.note_viewer(tournament=stored(code), player=viewer, now=after(each))
        tick(after(each))


def test_a_turn_runs_out_though_nobody_looks():
    code = hard_eights()

    tick_through(*until(28))
    assert not Decision.objects.exists()
    tick_through(30)

    assert (Decision.objects.get().source, load_state(code).table.deadline) == ("timeout", after(60))


@pytest.mark.parametrize("outage", [6, 25, 6 * 60, 14 * 60, 3 * DAY])
def test_after_an_outage_every_clock_starts_afresh(outage):
    live = hard_eights()
    code = started(*(new_player(f"q{number}") for number in range(14)))
    betting, playing = table_codes(code)
    reseal(playing, shoe=Shoe(6, tuple(6 * (card.points == 10) for card in DECK)))
    deal_hand(playing, [1_000] * 7)
    watched_ticks(code, until(20))
    rounds = list(Round.objects.values())

    tick_through(back := 20 + outage)
    watched_ticks(code, until(back + 28, back))

    deadlines = [load_state(each).table.deadline for each in (live, playing, betting)]
    assert deadlines == [after(back + 30), after(back + 30), after(back + 36)]
    assert list(Round.objects.values()) == rounds


def test_a_page_that_comes_before_the_first_tick_costs_no_turn_either():
    code = hard_eights()
    tick_through(0, 2)

    timeouts.expire(code=code, now=after(400))
    tick_through(401)

    assert (Decision.objects.count(), load_state(code).table.deadline) == (0, after(430))


def test_without_a_ticker_the_time_counts_from_the_servers_start():
    code = hard_eights()
    heartbeat.note_server_start(now=after(400))

    timeouts.expire(code=code, now=after(410))
    assert (Decision.objects.count(), load_state(code).table.deadline) == (0, after(430))
    timeouts.expire(code=code, now=after(430))

    assert Decision.objects.count() == 1


@pytest.mark.parametrize(("stops_first", "deadline"), [(True, 41), (False, 30)])
def test_a_quick_restart_is_an_outage_and_a_further_server_is_none(stops_first, deadline):
    code = hard_eights()
    tick_through(*until(10))
    if stops_first:
        heartbeat.rest(now=after(10))

    heartbeat.note_server_start(now=after(11))
    tick_through(11)

    assert load_state(code).table.deadline == after(deadline)


def test_an_idle_site_writes_nothing():
    hard_eights()
    tick_through(*until(100))

    with CaptureQueriesContext(connection) as queries:
        assert not tick(after(500))

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_tick_takes_a_batch_with_people_before_skipped_bots():
    host = new_player()
    code = started(host, host_plays=False, bots=48, hands=60)
    advancing.skip_bots(code=code, player=host, now=NOON)
    assert not Round.objects.filter(status="finished").exists()
    for number in range(ticker.TABLES_IN_A_TICK + 1):
        player = new_player(f"p{number}")
        all_bet(live_table(player), [player], "T T T 9")
    finished = Round.objects.filter(status="finished").values_list("session__mode", flat=True)

    tick_through(30)
    assert list(finished.all()) == ["live"] * ticker.TABLES_IN_A_TICK
    tick_through(30)

    assert sorted(finished.all()) == ["live"] * (ticker.TABLES_IN_A_TICK + 1) + ["tournament"]


def test_a_table_that_fails_is_logged_once_and_holds_up_no_other(caplog):
    broken, sound = hard_eights(), live_table(ara := new_player("ara"))
    all_bet(sound, [ara], "T T T 9")
    RoundSecret.objects.filter(session__code=broken).update(secret="no hex")
    GameSession.objects.filter(code=broken).update(version=99)

    tick_through(30, 31)

    assert (load_state(sound).round, len(caplog.records)) == (None, 1)


@pytest.mark.slow
def test_ticks_alone_take_watched_bots_through_the_final_to_a_winner():
    host = new_player()
    code = started(host, host_plays=False, bots=9, hands=2)

    watched_ticks(code, until(200))

    assert (len(overview(code).stages), sum(each.is_winner for each in overview(code).standings)) == (2, 1)
    assert not stored(code).stages.filter(tables__is_pending=True).exists()
    assert_books_are_clean()


def test_tickers_at_once_end_a_turn_once(transactional_db):
    hard_eights()

    assert at_once([partial(tick, after(30))] * 4) == [None] * 4
    assert Decision.objects.count() == 1


def test_an_empty_room_pauses_and_an_entrant_but_no_stranger_resumes_it():
    code = started(*people(3))
    [table] = table_codes(code)
    deal_hand(table, [1_000] * 3, "T " * 8)

    tick_through(*until(120))
    pausing.note_viewer(tournament=stored(code), player=new_player("new"), now=after(900))
    tick_through(900)
    assert (stored(code).paused_at, Decision.objects.count()) == (after(60), 1)
    watched_ticks(code, until(1028, 1000))

    assert (stored(code).paused_at, Decision.objects.count()) == (None, 1)
    assert load_state(table).table.deadline == after(1030)


def test_without_a_ticker_the_first_entrant_back_finds_the_turn_still_open():
    code = started(*people(3))
    [table] = table_codes(code)
    deal_hand(table, [1_000] * 3, "T " * 8)

    look(code, after(600))

    assert (Decision.objects.count(), load_state(table).table.deadline) == (0, after(630))


def test_bots_pause_without_a_watcher_and_any_watcher_resumes_them():
    code = started(new_player(), host_plays=False, bots=2, hands=60, max_bet=1_000)

    tick_through(*until(120))
    assert (stored(code).paused_at, overview(code).stage.tables[0].hand_number) == (after(42), 7)
    look(code, after(200))

    assert stored(code).paused_at is None


def test_a_tournament_for_one_waits_for_its_player_without_playing_a_hand():
    code = hosting.play_alone(player=new_player(), now=NOON).code

    tick_through(606)

    assert (stored(code).paused_at, Round.objects.get().status) == (after(606), "betting")


def paused_after_a_hand(bets):
    code = started(*people(2))
    [table] = table_codes(code)
    second = in_dealing_order(table)[1]
    play_hand(table, bets, "T T T T T 9")
    deal_hand(table, [1_000, 50_000], "T " * 6)
    tick_through(*until(62))
    return code, second


def test_after_a_days_pause_it_ends_by_the_standings_and_the_open_hand_is_void():
    code, leader = paused_after_a_hand([1_000, 5_000])

    tick_through(DAY + 59)
    assert not stored(code).is_over
    tick_through(DAY + 60)

    first = overview(code).standings[0]
    assert (first.player_id, first.chips, first.is_winner) == (leader.pk, 105_000, True)
    assert (stored(code).was_abandoned, Round.objects.filter(status="void").count()) == (True, 1)
    assert_books_are_clean()


def test_a_tie_after_a_days_pause_has_no_winner():
    code, _second = paused_after_a_hand([1_000, 1_000])

    tick_through(DAY + 60)

    assert [(each.place, each.is_winner) for each in overview(code).standings] == [(1, False)] * 2
    assert stored(code).is_over


def test_the_day_counts_only_while_there_is_a_server_to_come_back_to():
    code, _second = paused_after_a_hand([1_000, 5_000])
    heartbeat.note_server_start(now=after(5 * DAY))

    tick_through(6 * DAY - 1)
    assert not stored(code).is_over
    tick_through(6 * DAY)

    assert stored(code).is_over


def test_the_ticker_prunes_what_has_expired_and_nobodys_guest():
    guest = new_player()
    for key, days in (("old", 1), ("new", 99)):
        Session.objects.create(session_key=key, expire_date=NOON + timedelta(days=days))

    pruning.prune_expired_batch(now=NOON + timedelta(days=90))

    assert (Session.objects.get().pk, Player.objects.get()) == ("new", guest)

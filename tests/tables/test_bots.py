"""Bots at solo and live tables. With one bot at a solo table, it acts first and the player second."""

from contextlib import ExitStack
from datetime import timedelta

import pytest

from blackjack_app import odds
from blackjack_app.accounts.services import closing, moderation
from blackjack_app.accounts.services.pruning import prune_guests
from blackjack_app.domain.round import deal
from blackjack_app.domain.rules import CASINO, DUEL, PARTY, rules_for
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe
from blackjack_app.models import (
    BotChart,
    Decision,
    GameSession,
    Player,
    Round,
    RoundValue,
    Seat,
    Transfer,
    Wager,
)
from blackjack_app.records.audit import findings
from blackjack_app.strategy.errors import StrategyError
from blackjack_app.strategy.services import calculations
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.bot_chart import stored_chart
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import live, seat_setup, tables, timeouts
from blackjack_app.tables.services.bots import store_bot_chart
from blackjack_app.tables.services.names import rename
from blackjack_app.tables.services.voiding import void_open_rounds
from tests.support.playing import finish, play_rounds
from tests.support.refusals import refused
from tests.support.tables import NOON, all_bet, balance_of, bet, live_table, move, new_player, solo_table

pytestmark = pytest.mark.django_db

# At a full table, with the host first: they hold a 5 and the dealer a 9, so the round waits for them.
FULL_TABLE_WAITS = "5 ? ? ? ? ? ? 9"


@pytest.fixture
def ara():
    return new_player()


def layout(code):
    return {seat.position: "bot" if seat.is_bot else seat.name for seat in load_state(code).seats}


def sit(code, player, name=None):
    live.sit_down(code=code, player=player, name=name or player.name, now=NOON)


def set_bots(code, player, count):
    seat_setup.set_bots(code=code, player=player, count=count, client_ip="192.0.2.1", now=NOON)


def decisions():
    return list(Decision.objects.order_by("step").values_list("source", "move"))


def test_bots_fill_outwards_from_the_player_in_the_middle(ara):
    assert layout(solo_table(ara, bots=3)) == {1: "bot", 2: "bot", 3: "ara", 4: "bot"}


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"bots": 7}, TableError.BOT_COUNT),
        ({"bots": -1}, TableError.BOT_COUNT),
        ({"own_hands": 0}, TableError.OWN_HAND_COUNT),
        ({"own_hands": 4}, TableError.OWN_HAND_COUNT),
        ({"own_hands": 2, "bots": 6}, TableError.TOO_FEW_SEATS),
        ({"bots": 1, "rules": DUEL}, TableError.GAME_HAS_ONE_SEAT),
        ({"own_hands": 2, "rules": DUEL}, TableError.GAME_HAS_ONE_SEAT),
        ({"own_hands": 2, "mode": "live", "turn_seconds": 30}, TableError.HANDS_ARE_SOLO_ONLY),
        ({"bots": 1, "mode": "local", "names": ["bom"]}, TableError.BOTS_NOT_TAKEN),
    ],
)
def test_company_that_a_table_cannot_have_is_refused(ara, choices, reason):
    with refused(reason):
        tables.open_table(player=ara, now=NOON, **{"rules": CASINO, "mode": "solo", **choices})

    assert not GameSession.objects.exists()


def test_a_table_is_resumed_only_with_the_kind_of_company_asked_for(ara):
    alone, full, *again = (
        tables.open_or_resume_solo(player=ara, rules=CASINO, bots=bots, now=NOON) for bots in (0, 6, 0, 6, 2)
    )

    assert again[:2] == [alone, full]
    assert len({alone, full, again[2]}) == 3


def test_a_bot_plays_in_the_request_that_reaches_it_without_money_seed_or_grade(
    ara, django_capture_on_commit_callbacks
):
    code = solo_table(ara, bots=1)

    with django_capture_on_commit_callbacks(execute=True):
        bet(code, ara, "T 5 9 T")

    assert decisions() == [("bot", "stand")]
    finish(code)
    bot = Wager.objects.get(player=None)
    assert (bot.is_bot, bot.seed, bot.status) == (True, "", "settled")
    assert not Transfer.objects.filter(wager=bot).exists()
    assert not bot.decisions.filter(advice__isnull=False).exists()
    assert balance_of(ara) == 1_000_000 + Wager.objects.get(player=ara).profit


def test_a_bot_declines_insurance_without_waiting_for_the_player(ara):
    code = solo_table(ara, bots=1)

    bet(code, ara, "? ? A")

    assert decisions() == [("bot", "decline")]
    assert load_state(code).round.waiting_seats == (1,)


def test_each_bot_has_its_own_name_and_steady_bet(ara):
    play_rounds(solo_table(ara, bots=6), ara, count=2)

    names, bets = zip(*set(Wager.objects.filter(player=None).values_list("name", "bet")), strict=True)
    assert len(names) == len(set(names)) == len(set(bets)) == 6


@pytest.mark.slow_after_first
@pytest.mark.parametrize(
    "rules",
    [
        CASINO,
        PARTY,
        rules_for("casino", {"decks": 1, "resplit_aces": True}),
        rules_for("casino", {"charlie": 5}),
    ],
)
def test_the_stored_chart_gives_the_charts_move(rules):
    store_bot_chart(rules=rules, client_ip="192.0.2.1", now=NOON)
    chart, shoe = stored_chart(rules), Shoe.full(rules.decks)

    for number in range(100):
        current = deal(rules, [1_000] * 7, ShuffledShoe(shoe, secret=b"chart", number=number, seeds=[""] * 7))
        while not current.is_finished:
            situation = odds.situation_of(current, current.waiting_seats[0], shoe)
            chosen = chart.move(situation, current.legal_moves())
            assert chosen == odds.chart_move(situation)
            current = current.play(chosen)


def test_a_busy_solver_refuses_new_bots_and_never_stops_a_round(ara):
    code = solo_table(ara, bots=6)
    # Rules that no process has solved, as after a restart: only the stored chart can answer.
    unsolved = {"decks": 7, "max_hands": 3, "double_on": "10-11", "hit_split_aces": True}
    without_bots = solo_table(ara, **unsolved)

    with ExitStack() as places:
        for _ in range(calculations.MAX_SOLVERS):
            places.enter_context(calculations.solver_place())
        with refused(StrategyError.SOLVER_BUSY):
            set_bots(without_bots, ara, 1)
        play_rounds(code, ara)
        rules = rules_for("casino", unsolved)
        BotChart.objects.create(rules=RoundValue.key_of(rules), moves=stored_chart(CASINO).moves)
        set_bots(without_bots, ara, 6)
        play_rounds(without_bots, ara)

    assert Round.objects.filter(status="finished").count() == 2
    assert not odds.is_solved(rules)


def test_only_the_host_sets_bots_between_rounds_and_a_repeat_changes_nothing(ara):
    bom = new_player("bom")
    code = live_table(ara, bom)
    set_bots(code, ara, 5)
    version = load_state(code).table.version
    set_bots(code, ara, 5)
    assert load_state(code).table.version == version

    for player, count, reason in [
        (bom, 1, TableError.NOT_HOST),
        (new_player("cy"), 1, TableError.NOT_SEATED),
        (ara, 6, TableError.TOO_FEW_SEATS),
    ]:
        with refused(reason):
            set_bots(code, player, count)
    set_bots(code, ara, 1)
    assert layout(code) == {0: "ara", 1: "bom", 2: "bot"}
    all_bet(code, [ara, bom], "5 ? ? 9")
    with refused(TableError.SETUP_IN_MID_ROUND):
        set_bots(code, ara, 0)


def test_a_bot_gives_up_its_seat_at_once_between_rounds_until_people_fill_the_table(ara):
    code = live_table(ara, bots=6, host_name="Ara!")

    for name in "bcdefg":
        assert load_state(code).may_seat_a_person
        sit(code, new_player(name))

    assert sorted(layout(code).values()) == ["Ara!", *"bcdefg"]
    assert not load_state(code).may_seat_a_person
    with refused(TableError.TABLE_FULL):
        sit(code, new_player("h"))


def test_in_mid_round_a_bot_plays_its_hand_out_and_the_person_joins_the_next(ara):
    code, bom, cy = live_table(ara, bots=6), new_player("bom"), new_player("cy")
    all_bet(code, [ara], FULL_TABLE_WAITS)
    dealt = load_state(code).round

    sit(code, cy)
    tables.leave_table(code=code, player=cy, now=NOON)
    sit(code, bom)

    state = load_state(code)
    assert (state.round, len(state.bots)) == (dealt, 5)
    assert [seat.name for seat in state.seats if state.waits_for_a_bot(seat)] == ["bom"]
    move(code, ara, "stand")
    assert not Decision.objects.filter(source="left").exists()
    assert [seat.name for seat in load_state(code).people] == ["ara", "bom"]
    assert len(load_state(code).seats) == 7
    play_rounds(code, ara, bom)
    assert list(findings()) == []


def test_a_bot_gives_up_its_name(ara):
    solo, shared, bom = solo_table(ara, own_hands=2, bots=2), live_table(ara, bots=6), new_player("bom")
    all_bet(shared, [ara], FULL_TABLE_WAITS)
    solo_name, (first, second, *_others) = load_state(solo).bots[0].name, load_state(shared).bots

    rename(player=ara, name=solo_name)
    sit(shared, bom, first.name.lower())
    live.rename_seat(code=shared, player=ara, name=second.name, now=NOON)

    assert [seat.name for seat in load_state(solo).people] == [solo_name] * 2
    assert solo_name not in [bot.name for bot in load_state(solo).bots]
    state = load_state(shared)
    assert [seat.name for seat in state.people] == [second.name, first.name.lower()]
    assert len({seat.name_key for seat in state.seats}) == 8
    assert all(wager.name == wager.seat.name for wager in state.wagers)


def test_bots_play_on_after_a_timeout_and_are_never_waited_for(ara):
    code = live_table(ara, bots=6)
    all_bet(code, [ara], FULL_TABLE_WAITS)

    timeouts.expire(code=code, now=NOON + timedelta(seconds=30))

    assert load_state(code).round is None
    assert [source for source, _move in decisions() if source != "bot"] == ["timeout"]


def test_a_withdrawn_bet_deals_no_round_to_bots_and_no_bot_becomes_host(ara):
    bom = new_player("bom")
    code = live_table(ara, bom, bots=2)
    bet(code, ara, seed="x")

    tables.leave_table(code=code, player=ara, now=NOON)

    state = load_state(code)
    assert (state.round, state.wagers, state.table.deadline) == (None, [], None)
    assert (state.table.host_id, list(state.past.departures)) == (bom.pk, [ara.pk])


@pytest.mark.parametrize(
    "go",
    [
        lambda player: tables.leave_all_tables(player=player, now=NOON),
        lambda player: closing.close_account(player=player, now=NOON),
        lambda player: moderation.set_suspended(player=player, is_suspended=True, now=NOON),
    ],
)
def test_bots_finish_the_round_and_go_with_the_last_person(ara, go):
    solo_table(ara, own_hands=3, bots=4)
    code = live_table(ara, bots=6)
    all_bet(code, [ara], FULL_TABLE_WAITS)
    sit(code, bom := new_player("bom"))
    tables.leave_table(code=code, player=bom, now=NOON)

    go(ara)

    assert not Seat.objects.present().exists()
    assert Wager.objects.settled().count() == 7
    assert list(findings()) == []


def test_a_table_that_its_bots_have_left_seats_the_next_person(ara):
    code = live_table(ara, bots=6)
    tables.leave_table(code=code, player=ara, now=NOON)

    sit(code, new_player("bom"))

    assert layout(code) == {0: "bom"}


def test_voiding_refunds_the_people_and_keeps_the_bots(ara):
    code = live_table(ara, bots=6)
    all_bet(code, [ara], FULL_TABLE_WAITS)
    sit(code, new_player("bom"))

    voided = void_open_rounds(now=NOON)

    assert (voided.wagers, voided.refunded_won, balance_of(ara)) == (1, 10_000, 1_000_000)
    assert len(load_state(code).seats) == 7
    assert list(findings()) == []


def test_bots_do_not_keep_an_idle_guest_from_being_pruned(ara):
    solo_table(ara, own_hands=2, bots=5)
    live_table(ara, new_player("bom"), bots=3)

    assert prune_guests(idle_since=NOON + timedelta(days=1), now=NOON + timedelta(days=40)) == 2
    assert not any(model.objects.exists() for model in (Player, Seat, GameSession))


def test_the_audit_notices_a_bots_wager_that_is_put_down_to_a_person(ara):
    play_rounds(solo_table(ara, bots=1), ara)

    Wager.objects.update(player=ara)

    assert any("player is" in finding.problem for finding in findings())

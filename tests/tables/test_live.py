from datetime import timedelta
from functools import partial

import pytest

from blackjack_app.domain.errors import RuleViolation
from blackjack_app.models import Decision, GameSession, Round, Seat, Wager
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import live, money, play, tables, timeouts
from tests.support.refusals import refused
from tests.support.tables import (
    NOON,
    all_bet,
    at_once,
    balance_of,
    bet,
    live_table,
    move,
    new_player,
    next_move,
    run_out_the_clock,
)
from tests.support.tournaments import tick_through

pytestmark = pytest.mark.django_db
together = pytest.mark.django_db(transaction=True)


def after(seconds):
    return NOON + timedelta(seconds=seconds)


def seated(code):
    return [seat.name for seat in load_state(code).seats]


def sources():
    return list(Decision.objects.order_by("step").values_list("wager__name", "move", "source"))


@pytest.fixture
def ara(db):
    return new_player("ara")


@pytest.fixture
def bom(db):
    return new_player("bom")


@pytest.fixture
def code(ara, bom):
    return live_table(ara, bom)


def test_the_deal_comes_when_all_have_bet_and_goes_by_seat(code, ara, bom):
    all_bet(code, [bom, ara], "T T 9 T 9")

    assert [wager.name for wager in load_state(code).wagers] == ["ara", "bom"]
    with refused(TableError.NOT_YOUR_TURN):
        move(code, bom, "stand")


def test_a_countdown_from_the_first_bet_deals_without_the_others(code, ara, bom):
    cho = new_player("cho")
    live.sit_down(code=code, player=cho, name="cho", now=NOON)
    bet(code, bom, seed="", now=after(100))
    bet(code, cho, seed="", now=after(120))

    timeouts.expire(code=code, now=after(129))
    assert Round.objects.get(number=1).dealt_at is None
    timeouts.expire(code=code, now=after(130))

    assert Round.objects.get(number=1).dealt_at == after(130)
    assert balance_of(ara) == 1_000_000


def test_a_turn_that_runs_out_stands_is_graded_and_does_not_count(
    code, ara, bom, django_capture_on_commit_callbacks
):
    all_bet(code, [ara, bom], "2 T T 3 T 9")

    with django_capture_on_commit_callbacks(execute=True):
        timeouts.expire(code=code, now=after(45))
    assert load_state(code).table.deadline == after(75)
    move(code, bom, "stand", now=after(50))

    assert sources() == [("ara", "stand", "timeout"), ("bom", "stand", "player")]
    assert Decision.objects.get(source="timeout").verdict == "mistake"
    assert [(seat.counted_moves, seat.mistakes) for seat in load_state(code).seats] == [(0, 0), (1, 0)]


def test_insurance_is_answered_in_any_order_against_one_deadline(code, ara, bom):
    all_bet(code, [ara, bom], "T T A T T 7")
    ara_declines = next_move(code, ara, "decline")

    move(code, bom, "insure", now=after(20))
    assert load_state(code).table.deadline == after(30)
    ara_declines()

    assert sources() == [("ara", "decline", "player"), ("bom", "insure", "player")]


def test_unanswered_insurance_is_declined_for_all_at_once(code, ara, bom):
    all_bet(code, [ara, bom], "T T A T T 7")

    timeouts.expire(code=code, now=after(30))

    assert sources() == [("ara", "decline", "timeout"), ("bom", "decline", "timeout")]


def test_an_abandoned_round_is_stood_out_a_turn_at_a_time(code, ara, bom):
    all_bet(code, [ara, bom], "T T T T T 9")

    timeouts.expire(code=code, now=after(3600))
    assert load_state(code).turn_of(bom) == 1
    timeouts.expire(code=code, now=after(3630))

    assert (balance_of(ara), balance_of(bom), load_state(code).table.deadline) == (1_010_000, 1_010_000, None)


def test_an_abandoned_bet_is_played_out_by_the_ticker_and_then_a_refill_is_due(ara):
    broke = new_player("bom", balance=10_000)
    all_bet(live_table(ara, broke), [broke], "T T 5 T")

    tick_through(*range(0, 62, 2))
    money.refill(player=broke, now=after(3600))

    assert (Wager.objects.get().profit, balance_of(broke)) == (-10_000, 1_000_000)


def test_a_seat_that_misses_three_rounds_in_a_row_is_freed_and_the_host_role_passes(code, ara, bom):
    def round_with(*bettors):
        for player in bettors:
            bet(code, player, seed="")
        run_out_the_clock(code)

    for bettors in ([bom], [bom], [ara, bom], [bom], [bom]):
        round_with(*bettors)
    assert seated(code) == ["ara", "bom"]
    round_with(bom)

    assert (seated(code), GameSession.objects.get().host) == (["bom"], bom)


def test_leaving_before_the_deal_returns_the_bet_and_stops_the_countdown(code, ara, bom):
    bet(code, bom, seed="")

    tables.leave_table(code=code, player=bom, now=NOON)

    assert (balance_of(bom), load_state(code).table.deadline) == (1_000_000, None)


def test_the_deal_comes_when_the_last_seat_without_a_bet_leaves(code, ara, bom):
    bet(code, bom, seed="")

    tables.leave_table(code=code, player=ara, now=NOON)

    assert Round.objects.get(number=1).dealt_at == NOON


def test_a_player_who_leaves_in_mid_round_stands_in_turn_and_is_paid(code, ara, bom):
    all_bet(code, [ara, bom], "T T T T T 9")

    tables.leave_table(code=code, player=bom, now=NOON)
    assert seated(code) == ["ara", "bom"]
    move(code, ara, "stand")

    assert sources()[-1] == ("bom", "stand", "left")
    assert (seated(code), balance_of(bom)) == (["ara"], 1_010_000)


def test_whoever_sits_at_a_deserted_table_hosts_it(ara, bom):
    code = live_table(ara)
    tables.leave_table(code=code, player=ara, now=NOON)

    live.sit_down(code=code, player=bom, name="bom", now=NOON)

    assert GameSession.objects.get().host == bom


def test_only_the_host_frees_a_seat_and_only_between_rounds(code, ara, bom):
    free = partial(live.free_seat_of_another, code=code, seat_id=Seat.objects.get(name="bom").pk, now=NOON)
    all_bet(code, [ara, bom], "T T 9 T T")
    with refused(TableError.ONLY_BETWEEN_ROUNDS):
        free(host=ara)
    run_out_the_clock(code)
    with refused(TableError.NOT_HOST):
        free(host=bom)

    free(host=ara)

    assert seated(code) == ["ara"]


def test_a_name_at_the_table_cannot_be_taken_again(code, bom):
    with refused(RuleViolation.NAME_REPEATED):
        live.sit_down(code=code, player=new_player("cho"), name="ARA", now=NOON)
    with refused(RuleViolation.NAME_REPEATED):
        live.rename_seat(code=code, player=bom, name="Ara", now=NOON)


def test_reactions_are_presets_with_a_pause_between_them(code, ara):
    react = partial(live.react, code=code, player=ara)
    with refused(TableError.NO_SUCH_CHOICE):
        react(reaction="hello", now=NOON)
    react(reaction="👍", now=NOON)
    with refused(TableError.REACTION_TOO_SOON):
        react(reaction="🎉", now=after(1))
    react(reaction="🎉", now=after(2))

    assert Seat.objects.get(name="ara").reaction == "🎉"


def betting(code, player):
    number = load_state(code).round_row.number
    return partial(play.place_bets, code=code, player=player, number=number, bets=[1_000], seed="", now=NOON)


@together
def test_seven_bets_at_once_are_all_taken():
    everyone = [new_player(f"p{index}") for index in range(7)]
    code = live_table(*everyone)

    assert at_once([betting(code, player) for player in everyone]) == [None] * 7
    assert Round.objects.get(number=1, dealt_at=NOON).wagers.count() == 7


@together
def test_two_people_racing_for_the_last_seat_get_one_seat():
    everyone = [new_player(f"p{index}") for index in range(8)]
    code = live_table(*everyone[:6])

    results = at_once(
        [partial(live.sit_down, code=code, player=p, name=p.name, now=NOON) for p in everyone[6:]]
    )

    assert (set(results), len(seated(code))) == ({None, TableError.TABLE_FULL}, 7)


@together
def test_the_same_players_at_two_tables_never_deadlock():
    everyone = [new_player(f"p{index}") for index in range(4)]
    codes = [live_table(*everyone), live_table(*reversed(everyone))]

    for _ in range(8):
        assert at_once([betting(code, player) for code in codes for player in everyone]) == [None] * 8
        at_once([partial(run_out_the_clock, code) for code in codes])

    for player in everyone:
        assert balance_of(player) == 1_000_000 + sum(player.wagers.values_list("profit", flat=True))


@together
def test_a_click_racing_its_own_timeout_acts_once(ara, bom):
    for _ in range(5):
        code = live_table(ara, bom)
        all_bet(code, [ara, bom], "T T 9 T 9")

        at_once(
            [
                next_move(code, ara, "stand", now=after(30)),
                *[partial(timeouts.expire, code=code, now=after(30))] * 3,
            ]
        )

        assert Decision.objects.filter(round__session__code=code).count() == 1
        assert load_state(code).turn_of(bom) == 1

"""A tournament from its start to its winner, accidents included."""

from functools import partial

import pytest
from django.db.models import F

from blackjack_app.accounts.services import closing, merging, moderation
from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.rules import CASINO, PARTY
from blackjack_app.models import (
    ChipTransfer,
    Decision,
    GameSession,
    RoundValue,
    Seat,
    Stage,
    Transfer,
    User,
    Wager,
)
from blackjack_app.records.audit import findings
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.state import funds_of
from blackjack_app.tables.queries.visits import visits
from blackjack_app.tables.services import live, play, seat_setup, tables, voiding
from blackjack_app.ticker import tick
from blackjack_app.tournaments.errors import TournamentError
from blackjack_app.tournaments.presenters.panel import panel_at
from blackjack_app.tournaments.queries.finding import table_of, tournament_of_table
from blackjack_app.tournaments.services import advancing, entering, hosting
from tests.support.refusals import refused
from tests.support.stacking import seed_for
from tests.support.tables import NOON, at_once, bet, move, new_player
from tests.support.tournaments import (
    NEXT_DAY,
    after,
    all_stand,
    assert_books_are_clean,
    deal_hand,
    in_dealing_order,
    look,
    overview,
    people,
    play_hand,
    play_out,
    results,
    started,
    stored,
    table_codes,
    waiting,
)

pytestmark = pytest.mark.django_db

# For two seats, which both hold 20.
BOTH_WIN, BOTH_PUSH = "T T T T T 9", "T T T T T T"
# For two seats: the first holds 20 and the second 18, against 19.
SECOND_LOSES = "T T T T 8 9"


def one_table(count=2, **choices):
    code = started(*people(count), **choices)
    [table] = table_codes(code)
    return code, table, in_dealing_order(table)


def winners(code):
    return [each.player_id for each in overview(code).standings if each.is_winner]


def test_the_most_chips_win_once_the_last_hand_has_been_on_show():
    code, table, (first, second) = one_table(hands=1)
    assert overview(code).table(table).is_last_hand

    play_hand(table, [1_000, 5_000], BOTH_WIN)

    assert not any(each.is_winner for each in look(code, after(5)).standings)
    standings = look(code, after(6)).standings
    assert [(each.place, each.chips, each.gap) for each in standings] == [
        (1, 105_000, 0),
        (2, 101_000, 4_000),
    ]
    assert (winners(code), tournament_of_table(load_state(table).table).status) == ([second.pk], "finished")
    with refused(TournamentError.TABLE_ENDED):
        bet(table, first, seed="")


@pytest.mark.parametrize(
    ("amount", "reason"),
    [
        (1_999, RuleViolation.BET_TOO_SMALL),
        (50_001, RuleViolation.BET_TOO_LARGE),
        (30_001, TournamentError.BET_OVER_STACK),
    ],
)
def test_a_bet_lies_within_the_limits_and_the_stack(amount, reason):
    _code, table, (first, _second) = one_table(chips=30_000, min_bet=2_000)

    with refused(reason):
        bet(table, first, bets=[amount], seed="")


def test_a_double_needs_the_chips():
    _code, table, (first, _second) = one_table(chips=30_000)
    deal_hand(table, [20_000, 1_000], BOTH_PUSH)

    with refused(TableError.MOVE_OVER_STACK, balance=10_000):
        move(table, first, "double")


def test_no_standing_gives_a_bet_away():
    code, table, (first, _second) = one_table(chips=50_000)
    before = overview(code)

    bet(table, first, bets=[50_000], seed="")

    assert (overview(code).stages, overview(code).standings) == (before.stages, before.standings)
    assert (funds_of(load_state(table).seats_of(first)[0]), table_of(stored(code), first)) == (0, table)


def test_the_first_seat_moves_on_by_one_each_hand():
    _code, table, order = one_table(3)

    for hand in range(4):
        assert in_dealing_order(table) == order[hand % 3 :] + order[: hand % 3]
        state = load_state(table)
        first_seat_id, record = panel_at(state).first_seat_id, state.round_row
        play_hand(table, [1_000, 2_000, 3_000])
        assert load_state(table).past.recent[0].wagers[0].seat_id == first_seat_id
        assert record.wagers.get(seat=first_seat_id).bet == 1_000

    assert_books_are_clean()


def test_a_stack_under_the_minimum_is_out_and_the_last_one_left_has_won():
    code, table, (first, second) = one_table(chips=50_000)

    play_hand(table, [1_000, 49_500], SECOND_LOSES)

    assert [each.is_out for each in look(code, after(6)).standings] == [False, True]
    assert (winners(code), table_of(stored(code), second)) == ([first.pk], None)


def test_a_tie_is_played_off():
    code, table, _order = one_table(hands=1)
    play_hand(table, [1_000, 1_000], BOTH_PUSH)
    [play_off] = look(code, after(6)).stage.tables
    first, _second = in_dealing_order(play_off.code)

    play_hand(play_off.code, [1_000, 1_000], SECOND_LOSES, now=after(6))

    assert [(each.place, each.chips) for each in look(code, after(12)).standings] == [
        (1, 100_000),
        (2, 100_000),
    ]
    assert (play_off.is_play_off, winners(code)) == (True, [first.pk])


def test_whoever_misses_one_bet_gets_the_minimum_and_their_turn():
    code, table, (present, late) = one_table()
    bet(table, present, seed=seed_for(table, BOTH_WIN, other_seeds=[None, ""]))

    look(code, after(36))
    move(table, present, "stand", now=after(37))

    assert (load_state(table).turn_of(late), load_state(table).wagers[1].bet) == (1, 1_000)
    move(table, late, "stand", now=after(38))
    assert load_state(table).seats_of(late)[0].missed_rounds == 0


def test_whoever_misses_two_bets_and_the_turn_between_is_not_waited_for():
    code, table, (present, asleep) = one_table(rules=PARTY)
    bet(table, present, seed=seed_for(table, "T T T T T 9", other_seeds=[None, ""]))
    look(code, after(35))
    assert not load_state(table).round
    look(code, after(36))
    move(table, present, "stand", now=after(36))
    look(code, after(66))
    bet(table, present, seed="", now=after(66))
    look(code, after(102))
    all_stand(table, now=after(102))

    bet(table, present, seed="", now=after(103))
    all_stand(table, now=after(103))

    assert list(Wager.objects.settled().filter(player=asleep).values_list("bet", flat=True)) == [1_000] * 3
    assert not Decision.objects.filter(wager__player=asleep).exclude(source="timeout", move="stand")
    assert overview(code).table(table).standing_of(asleep.pk).is_absent
    entering.come_back(code=code, player=asleep, now=after(104))
    bet(table, present, seed="", now=after(104))
    assert len(load_state(table).wagers) == 1


def test_bots_alone_play_one_hand_at_a_time_for_a_watcher():
    code = started(new_player(), host_plays=False, bots=5)

    numbers = [look(code, after(time)).stage.tables[0].hand_number for time in (5, 6, 6, 200)]

    assert numbers == [1, 2, 2, 3]


def test_looking_when_nothing_is_due_takes_two_reads(django_assert_num_queries):
    code = started(new_player(), bots=3)

    with django_assert_num_queries(2):
        advancing.advance_if_due(tournament=stored(code), now=after(1))


@pytest.mark.slow
def test_49_entrants_who_all_leave_end_with_one_winner_and_clean_books():
    players = people(30)
    code = started(*players, bots=19, hands=3)
    for table in table_codes(code):
        play_hand(table, range(1_000, 8_000, 1_000))

    seen = play_out(code)

    assert [len(stage.tables) for stage in seen.stages] == [7, 1]
    assert [each.stage for each in seen.standings] == [2] * 7 + [1] * 42
    assert [each.place for each in seen.standings if each.is_winner] == [1]
    lines = [line for stage in results(code).stages for line in stage.lines]
    last_stacks = {line.who.entrant_id: line.stacks[-1] for line in lines}
    assert last_stacks == {each.entrant_id: each.chips for each in seen.standings}
    assert not Seat.objects.exclude(chips=F("profit") + 100_000)
    assert not Transfer.objects.exclude(kind="grant")
    assert not Wager.objects.in_stats()
    assert_books_are_clean()


def test_tables_that_finish_at_the_same_moment_start_one_final(transactional_db):
    code = started(new_player(), host_plays=False, bots=21, hands=1)

    for time in range(6, 200, 6):
        assert at_once([partial(look, code, after(time)), partial(tick, after(time))] * 3) == [None] * 6
        if stored(code).is_over:
            break

    assert (Stage.objects.count(), len(winners(code))) == (2, 1)
    assert_books_are_clean()


def test_requests_at_once_fill_one_last_place_start_once_and_play_alone_once(transactional_db):
    host, *others = people(5)
    code = waiting(host, *(new_player(f"q{number}") for number in range(47)))

    joins = at_once([partial(entering.join, code=code, player=p, name=p.name, now=NOON) for p in others])
    starts = at_once([partial(hosting.start, code=code, host=host, now=NOON)] * 4)
    at_once([partial(hosting.play_alone, player=host, now=NOON)] * 4)

    assert (joins.count(TournamentError.TOURNAMENT_FULL), starts.count(TournamentError.ALREADY_STARTED)) == (
        3,
        3,
    )
    assert GameSession.objects.count() == 7 + 1


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Seat.objects.update(chips=F("chips") + 1),
        lambda: Seat.objects.update(chips=None),
        lambda: ChipTransfer.objects.filter(kind="stake").update(amount=-1),
        lambda: ChipTransfer.objects.filter(kind="stake").delete(),
        lambda: ChipTransfer.objects.filter(kind="grant").update(amount=100_001),
        lambda: Wager.objects.update(deal_order=7 - F("deal_order")),
    ],
)
def test_the_audit_catches_a_tampered_chip_or_order(tamper):
    _code, table, _order = one_table()
    play_hand(table, [1_000, 2_000])

    tamper()

    assert list(findings())


def test_the_ordinary_services_change_no_seat_and_give_no_hint():
    _code, table, _order = one_table(bots=1)
    host, at = load_state(table).table.host, {"code": table, "now": NOON}

    for call in (
        partial(live.sit_down, **at, player=new_player("new"), name="new"),
        partial(live.rename_seat, **at, player=host, name="new"),
        partial(live.set_listed, **at, host=host, is_listed=True),
        partial(live.free_seat_of_another, **at, host=host, seat_id=load_state(table).seats[0].pk),
        partial(seat_setup.set_bots, **at, player=host, count=0),
        partial(tables.leave_table, **at, player=host),
        partial(tables.open_table, player=host, rules=CASINO, mode=GameSession.Mode.TOURNAMENT, now=NOON),
    ):
        with refused(TableError.SEATS_ARE_GIVEN):
            call()
    with refused(TableError.HINTS_ARE_OFF):
        play.take_hint(**at, player=host, number=1, step=1)
    assert visits(host) == []


def remove(code, player):
    host = stored(code).host
    entering.remove_entrant(code=code, host=host, entrant_id=player.entries.get().pk, now=NOON)


@pytest.mark.slow_after_first
@pytest.mark.parametrize("bets", [[5_000], [5_000] * 3])
@pytest.mark.parametrize(
    "accident",
    [
        remove,
        lambda _code, player: closing.close_account(player=player, now=NOON),
        lambda _code, player: moderation.set_suspended(player=player, is_suspended=True, now=NOON),
        lambda _code, player: merging.leave_guest_behind(
            guest=player, user=User.objects.create_user("u"), now=NOON
        ),
    ],
)
def test_whoever_is_gone_comes_last_and_the_rest_play_on(accident, bets):
    code, table, (gone, *_others) = one_table(3, hands=2)
    deal_hand(table, bets)

    accident(code, gone)

    last = play_out(code).standings[-1]
    assert (last.player_id, last.place, last.is_removed, len(winners(code))) == (gone.pk, 3, True, 1)
    assert_books_are_clean()


def test_the_last_one_left_wins_and_gets_an_open_bet_back():
    code, table, (first, second) = one_table()
    deal_hand(table, [5_000])

    remove(code, second)

    assert (look(code, after(6)).standings[0].chips, winners(code)) == (100_000, [first.pk])
    assert_books_are_clean()


def test_an_admins_new_name_and_a_closed_account_reach_the_standings_and_the_table():
    code, table, (first, second, third) = one_table(3)

    moderation.rename_everywhere(player=first, name="new", now=NOON)
    moderation.rename_everywhere(player=second, name="NEW", now=NOON)
    assert [seat.name for seat in load_state(table).seats] == ["new", f"#{second.pk}", third.name]
    closing.close_account(player=third, now=NOON)

    assert {each.name for each in overview(code).standings} == {"new", f"#{second.pk}", f"#{third.pk}"}


def test_a_void_hand_is_played_again_from_the_same_stacks():
    code, table, order = one_table(hands=1)
    deal_hand(table, [5_000, 7_000], "T T 9 T")

    voided = voiding.void_restored_copy(now=NEXT_DAY)

    assert (voided.refunded_won, [seat.chips for seat in load_state(table).seats]) == (0, [100_000] * 2)
    assert (look(code, NEXT_DAY).table(table).hand_number, in_dealing_order(table)) == (1, order)
    play_hand(table, [1_000, 2_000], now=NEXT_DAY)
    voiding.void_open_rounds(now=NEXT_DAY)
    assert load_state(table).table.deadline is None
    assert_books_are_clean()


def test_calling_it_off_voids_the_hand_and_stops_the_table():
    code, table, _order = one_table()
    deal_hand(table, [5_000, 7_000], "T T 9 T")

    hosting.cancel(code=code, host=stored(code).host, now=NOON)

    assert look(code, NEXT_DAY).table(table).is_done
    assert ([seat.chips for seat in load_state(table).seats], winners(code)) == ([100_000] * 2, [])
    assert_books_are_clean()


def test_the_results_tell_skill_from_luck_once_it_is_over():
    code, table, (careful, reckless) = one_table(hands=1)
    deal_hand(table, [1_000, 10_000], BOTH_WIN + " A")
    move(table, careful, "stand")
    move(table, reckless, "hit")
    assert results(code).costliest_mistake is None

    look(code, after(6))

    told = results(code)
    assert (told.best_player.who.name, told.best_player.accuracy) == (careful.name, 1)
    assert (told.luckiest.who.name, told.costliest_mistake.step) == (reckless.name, 2)
    assert told.luckiest.luck == pytest.approx(10_000 + told.costliest_mistake.cost, abs=100)
    RoundValue.objects.all().delete()
    assert results(code).lucks == told.lucks
    assert RoundValue.objects.count() == 1

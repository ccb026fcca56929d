"""Joining a tournament after its start."""

from functools import partial

import pytest

from blackjack_app.models import Entrant
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tournaments.errors import TournamentError
from blackjack_app.tournaments.queries.finding import table_of, tournaments_of
from blackjack_app.tournaments.services import entering, hosting
from blackjack_app.tournaments.services.set_hands import awaited_seats
from tests.support.refusals import refused
from tests.support.tables import NOON, all_bet, at_once, new_player
from tests.support.tournaments import (
    after,
    all_stand,
    assert_books_are_clean,
    deal_hand,
    overview,
    people,
    play_hand,
    play_out,
    results,
    started,
    stored,
    table_codes,
)

pytestmark = pytest.mark.django_db
BOTH_WIN, SECOND_LOSES = "T T T T T 9", "T T T T 8 9"


def come_late(code, name="late", now=NOON):
    player = new_player(name)
    entering.join(code=code, player=player, name=name, now=now)
    return player


def chips_of(player, code):
    return next(each.chips for each in overview(code).standings if each.player_id == player.pk)


def test_before_the_first_deal_a_latecomer_gets_the_whole_stack_and_the_whole_time():
    code = started(*people(2))

    late = come_late(code, now=after(30))

    state = load_state(table_of(stored(code), late))
    assert (chips_of(late, code), len(awaited_seats(state)), state.table.deadline) == (100_000, 3, after(66))


@pytest.mark.parametrize(("cards", "chips"), [(BOTH_WIN, 99_000), (SECOND_LOSES, 80_000)])
def test_after_a_hand_a_latecomer_is_ahead_of_nobody(cards, chips):
    code = started(*people(2), hands=3)
    play_hand(table_codes(code)[0], [1_000, 20_000], cards)

    late = come_late(code)

    assert chips_of(late, code) == chips
    play_out(code)
    line = next(each for each in results(code).stages[0].lines if each.who.name == "late")
    assert (line.stacks[0], line.stacks[-1]) == (chips, chips_of(late, code))
    assert_books_are_clean()


def test_in_mid_hand_a_latecomer_waits_for_the_next():
    code = started(*people(2))
    deal_hand(table := table_codes(code)[0], [1_000, 1_000], BOTH_WIN)

    late = come_late(code)
    all_stand(table)
    play_hand(table, [1_000] * 3)

    assert late.wagers.get().round.number == 2
    assert_books_are_clean()


@pytest.mark.parametrize("is_dealt", [False, True])
def test_at_a_full_table_a_bot_gives_way_and_is_in_no_standings(is_dealt):
    host = new_player()
    code = started(host, bots=6, hands=2)
    [table] = table_codes(code)
    while is_dealt and not load_state(table).round:
        # The host's natural, or the dealer's, would end the hand at the deal.
        code = started(host := new_player(f"host{Entrant.objects.count()}"), bots=6, hands=2)
        all_bet(table := table_codes(code)[0], [host], "")

    late = come_late(code)

    assert sorted(each.is_bot for each in overview(code).standings) == [False] * 2 + [True] * 5
    assert [each.is_removed for each in play_out(code).standings] == [False] * 7
    assert (tournaments_of(late)[0].entrants, late.wagers.exists()) == (7, True)
    assert_books_are_clean()


def test_a_free_seat_comes_before_a_bots_place():
    code = started(new_player(), bots=12)

    come_late(code)

    assert [len(table.standings) for table in overview(code).stage.tables] == [7, 7]


def test_it_is_too_late_after_the_first_hands_at_a_table_of_people_and_against_bots_alone():
    played = started(*people(2))
    for _ in range(4):
        play_hand(table_codes(played)[0], [1_000, 1_000])
    alone = hosting.play_alone(player=new_player(), now=NOON).code

    for code in (played, started(*people(7)), alone):
        with refused(TournamentError.JOINED_TOO_LATE):
            come_late(code)


def test_latecomers_at_once_take_the_last_seat_once(transactional_db):
    code = started(*people(6))
    late = [new_player(f"late{number}") for number in range(3)]

    joins = at_once([partial(entering.join, code=code, player=p, name=p.name, now=NOON) for p in late])

    assert (joins.count(TournamentError.JOINED_TOO_LATE), Entrant.objects.count()) == (2, 7)

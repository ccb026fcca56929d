"""Several hands from one bankroll."""

import random
from contextlib import suppress
from datetime import timedelta
from itertools import chain

import pytest
from django.db.models import F

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.proof import Chains, verify_script
from blackjack_app.models import GameSession, Player, Round, Seat, Wager
from blackjack_app.records.audit import findings
from blackjack_app.records.queries.exports import script_batches
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.visits import VisitSummary, visit_summary, visits
from blackjack_app.tables.services import live, seat_setup, tables, timeouts
from tests.support.playing import play_rounds
from tests.support.refusals import refused
from tests.support.stacking import reseal
from tests.support.tables import NOON, balance_of, bet, live_table, move, new_player, solo_table

pytestmark = pytest.mark.django_db


def set_hands(code, player, count):
    seat_setup.set_own_hands(code=code, player=player, count=count, now=NOON)


def positions(seats):
    return [seat.position for seat in seats]


def test_bets_that_together_exceed_the_bankroll_are_refused_with_their_sum():
    ara = new_player(balance=25_000)
    code = solo_table(ara, own_hands=3)

    with refused(TableError.BETS_NOT_COVERED, total=26_000, balance=25_000):
        bet(code, ara, bets=[10_000, 10_000, 6_000], seed="")

    assert (balance_of(ara), Wager.objects.count()) == (25_000, 0)


def test_a_double_is_covered_by_what_all_the_stakes_leave():
    ara = new_player(balance=25_000)
    code = solo_table(ara, own_hands=2)
    bet(code, ara, "5 5 9", bets=[10_000, 10_000])

    with refused(TableError.MOVE_NOT_COVERED, price=10_000, balance=5_000):
        move(code, ara, "double")


def test_each_hand_answers_insurance():
    ara = new_player()
    code = solo_table(ara, own_hands=2)
    bet(code, ara, "? ? A ? ? T", bets=[10_000, 20_000])

    move(code, ara, "decline insure")

    assert list(Wager.objects.order_by("pk").values_list("insurance", flat=True)) == [0, 10_000]


def test_new_hands_lie_beside_the_first_with_its_last_bet_and_bots_make_way():
    ara = new_player()
    code = solo_table(ara, bots=5)
    play_rounds(code, ara)
    before = dict(Seat.objects.values_list("pk", "position"))

    set_hands(code, ara, 2)
    assert (positions(load_state(code).people), len(load_state(code).bots)) == ([3, 4], 5)
    set_hands(code, ara, 3)

    state = load_state(code)
    assert (positions(state.people), positions(state.bots)) == ([2, 3, 4], [0, 1, 5, 6])
    assert {(seat.name, seat.last_bet) for seat in state.people} == {("ara", 1_000)}
    assert before.items() <= dict(Seat.objects.values_list("pk", "position")).items()


def test_at_a_released_table_the_hands_follow_the_first_position():
    ara = new_player()
    code = solo_table(ara)
    Seat.objects.update(position=0)
    GameSession.objects.update(version=F("version") + 1)

    set_hands(code, ara, 3)

    assert positions(load_state(code).seats) == [0, 1, 2]


def test_hands_change_only_at_ones_own_solo_table_between_rounds():
    ara = new_player()
    code = solo_table(ara)
    bet(code, ara, "5 9")
    version = load_state(code).table.version

    set_hands(code, ara, 1)

    assert load_state(code).table.version == version
    with refused(TableError.SETUP_IN_MID_ROUND):
        set_hands(code, ara, 2)
    with refused(TableError.NOT_SEATED):
        set_hands(code, new_player("bom"), 2)
    with refused(TableError.HANDS_ARE_SOLO_ONLY):
        set_hands(live_table(ara), ara, 2)


def test_a_dropped_hand_stays_in_the_score_and_the_summary():
    ara = new_player()
    code = solo_table(ara, own_hands=2)
    table_id = load_state(code).table.pk
    assert visit_summary(table_id, ara.pk) == VisitSummary(0, 0, 0, 0, 0, 0, 0, 0)
    bet(code, ara, "T T T T T 9", bets=[10_000, 20_000])
    move(code, ara, "stand stand")
    seat_setup.set_bots(code=code, player=ara, count=2, now=NOON)
    assert [(each.names, each.own_hands, each.bots) for each in visits(ara)] == [(("ara",), 2, 2)]

    set_hands(code, ara, 1)

    dropped = load_state(code).past.departures[ara.pk]
    assert (dropped.profit, dropped.wins, dropped.losses) == (20_000, 1, 0)
    assert [(each.own_hands, each.profit) for each in visits(ara)] == [(1, 30_000)]
    tables.leave_table(code=code, player=ara, now=NOON)
    assert visit_summary(table_id, ara.pk) == VisitSummary(1, 30_000, 2, 0, 0, 2, 0, 30_000)


def take_a_random_step(chance, code, player):
    state = load_state(code)
    if not state.seats_of(player):
        live.sit_down(code=code, player=player, name=chance.choice(["Pixel", "Tofu", player.name]), now=NOON)
    elif (draw := chance.random()) < 0.1:
        seat_setup.set_bots(code=code, player=player, count=chance.randrange(7), now=NOON)
    elif draw < 0.2 and state.table.kind.is_for_one:
        set_hands(code, player, chance.randint(1, 3))
    elif draw < 0.2:
        tables.leave_table(code=code, player=player, now=NOON)
    elif draw < 0.3:
        timeouts.expire(code=code, now=NOON + timedelta(minutes=5))
    elif (index := state.turn_of(player)) is not None:
        move(code, player, chance.choice(state.offered_to(index)))
    elif not state.round and not state.wagers:
        reseal(code, secret=chance.randbytes(32))
        bet(code, player, bets=[1_000] * len(state.seats_of(player)), seed="walk")
    else:
        bet(code, player, bets=[2_000], seed="walk")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_with_bots_and_hands_ends_in_a_clean_audit(seed):
    chance, (ara, *others) = random.Random(seed), map(new_player, ["ara", "bom", "cy"])
    # One deck, so that the shoe is often too thin for the seats that have come.
    solo, shared = solo_table(ara, own_hands=2, bots=2, decks=1), live_table(ara, bots=6)
    visits = [(solo, ara)] * 3 + [(shared, player) for player in (ara, *others)]

    for _ in range(400):
        code, player = chance.choice(visits)
        with suppress(RefusalError):
            take_a_random_step(chance, code, Player.objects.get(pk=player.pk))

    assert list(findings()) == []
    chains = Chains()
    for script in chain.from_iterable(script_batches(Wager.objects.of_people())):
        chains.add(script["table"], verify_script(script))
    # No round is missing from the people's, so none was dealt to bots alone.
    assert chains.links == Round.objects.filter(status="finished").count() - 2 > 30

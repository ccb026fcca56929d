"""What a feature that is built on tables can rely on."""

from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from threading import Thread

import pytest
from django.db import DatabaseError, connection, transaction

from blackjack_app import odds
from blackjack_app.core.errors import explain
from blackjack_app.core.ledger import lock_bankroll
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.money import Won
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO
from blackjack_app.models import Decision, GameSession, LateGrade, RoundSums, Seat
from blackjack_app.models.kinds import KINDS
from blackjack_app.records.audit.sums import audit_sums
from blackjack_app.strategy.queries.grades import stored_advice
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.state import funds_of
from blackjack_app.tables.services import tables, timeouts
from blackjack_app.tables.services.locking import changing_table, touching_table
from blackjack_app.tables.services.seats import add_seat, take_seats
from blackjack_app.tables.services.settlement import round_settled
from blackjack_app.ticker import tick
from tests.support.lock_order import LockOrderError
from tests.support.playing import local_table
from tests.support.tables import NOON, all_bet, balance_of, bet, live_table, move, new_player, solo_table

pytestmark = pytest.mark.django_db


@contextmanager
def listening(listener):
    round_settled.connect(listener)
    try:
        yield
    finally:
        round_settled.disconnect(listener)


def test_each_finished_round_is_announced_once_with_its_results():
    code, heard = solo_table(ara := new_player()), []

    with listening(lambda round_row, wagers, **_: heard.append((round_row.number, wagers[0].profit))):
        bet(code, ara, "T T 5 9 5")
        move(code, ara, "hit stand")
        bet(code, ara, "A 9 T")

    assert heard == [(1, 10_000), (2, 15_000)]


def test_a_listener_that_fails_takes_the_settlement_back_with_it():
    code = solo_table(ara := new_player())
    bet(code, ara, "T T T 9")

    with listening(lambda **_: 1 / 0), pytest.raises(ZeroDivisionError):
        move(code, ara, "stand")

    assert (balance_of(ara), Decision.objects.count()) == (990_000, 0)


def test_a_transaction_may_lock_one_table_again_and_never_a_second():
    first, second = solo_table(ara := new_player()), solo_table(ara)

    with transaction.atomic():
        bet(first, ara, "T T T 9")
        move(first, ara, "stand")
        with pytest.raises(LockOrderError, match="another table"):
            tables.leave_table(code=second, player=ara, now=NOON)


def test_a_lock_that_was_rolled_back_is_no_longer_held():
    first, second = solo_table(ara := new_player()), solo_table(ara)

    with transaction.atomic():
        with suppress(RefusalError):
            bet(first, ara, bets=[5_000_000], seed="")
        bet(second, ara, "T T T 9")

    assert balance_of(ara) == 990_000


def test_a_table_may_not_be_locked_after_a_bankroll():
    code = solo_table(ara := new_player())

    with transaction.atomic(), pytest.raises(LockOrderError, match="a bankroll"):
        lock_bankroll(ara.bankroll.pk), bet(code, ara, seed="")


def test_a_transaction_may_play_at_a_table_that_it_has_opened():
    ara = new_player()

    with transaction.atomic():
        bet(solo_table(ara), ara, "T T T 9")

    assert balance_of(ara) == 990_000


def test_a_table_that_was_read_while_it_was_touched_is_read_again():
    code = solo_table(new_player())

    with touching_table(load_state(code).table.pk):
        load_state(code)
        Seat.objects.update(name="new")

    assert load_state(code).seats[0].name == "new"


def test_a_change_that_an_outer_transaction_took_back_is_not_remembered():
    code = solo_table(ara := new_player())
    table_id = load_state(code).table.pk

    with suppress(ZeroDivisionError), transaction.atomic():
        bet(code, ara, "T T T 9")
        load_state(code)
        raise ZeroDivisionError
    with touching_table(table_id):
        pass

    assert load_state(code).wagers == []


def test_a_seat_that_was_added_after_money_moved_has_its_bankroll():
    code, bom = live_table(new_player()), new_player("bom", 5_000)

    with changing_table(code, now=NOON) as state:
        state.bankroll_of(state.seats[0])
        take_seats(state, seat := add_seat(state.table, bom, "bom", position=1, now=NOON))

        assert state.bankroll_of(seat).balance == 5_000


def test_a_late_grade_that_cannot_be_stored_fails_no_request_and_is_given_by_the_ticker(transactional_db):
    def refuse_grades(execute, sql, *rest):
        if sql.startswith('UPDATE "blackjack_app_decision"'):
            raise DatabaseError
        return execute(sql, *rest)

    code = live_table(ara := new_player())
    all_bet(code, [ara], "5 6 3 T 9")

    with connection.execute_wrapper(refuse_grades):
        timeouts.expire(code=code, now=NOON + timedelta(seconds=30))

    assert (Decision.objects.get().verdict, balance_of(ara)) == ("", 1_010_000)

    tick(NOON + timedelta(seconds=40))

    assert (Decision.objects.get().verdict, LateGrade.objects.count()) == ("mistake", 0)
    assert RoundSums.objects.get().unchosen_cost > 0
    assert list(audit_sums()) == []


def test_work_that_waits_for_the_commit_keeps_no_other_writer_waiting(transactional_db):
    def write():
        new_player()
        connection.close()

    other = Thread(target=write)
    with write_transaction():
        transaction.on_commit(lambda: (other.start(), other.join(timeout=20)))

    assert not other.is_alive()


def test_every_mode_has_a_kind():
    assert set(KINDS) == set(GameSession.Mode.values)


def test_a_seats_money_is_that_of_its_own_purse_whoever_asks():
    ara, bom = new_player("ara", 5_000), new_player("bom")
    codes = solo_table(ara), local_table(ara, ["cho"])

    seats = [Seat.objects.get(session__code=code) for code in codes]

    assert [funds_of(seat, bom.bankroll) for seat in seats] == [5_000, None]


@pytest.mark.parametrize("change", [{"player_wins_ties": True}, {"dealer_draws_once": True}])
def test_the_odds_follow_a_dealers_rule_that_the_games_name_does_not_imply(change):
    def standing(rules):
        return odds.advise(odds.ask(rules, "T 8", "2")).values[Move.STAND]

    assert standing(replace(CASINO, **change)) > standing(CASINO) + 0.1


def test_a_grade_is_stored_under_the_released_keys_and_read_beside_any_others():
    code = solo_table(ara := new_player())
    bet(code, ara, "T T T 9")
    move(code, ara, "stand")
    stored = Decision.objects.get().advice

    assert len(stored) == 13
    assert stored_advice({**stored, "from_a_later_version": 1}).best is Move.STAND


def test_a_fact_is_written_as_money_by_its_type_and_not_by_its_name():
    texts = [explain(RefusalError(RuleViolation.BET_TOO_SMALL, minimum=fact)) for fact in (Won(1000), 1000)]

    assert texts == ["The minimum bet is ₩1,000.", "The minimum bet is 1000."]

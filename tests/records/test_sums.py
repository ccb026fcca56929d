from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F, Sum

from blackjack_app.domain.money import MAX_BET
from blackjack_app.models import MistakeSums, RoundSums, Seat
from blackjack_app.records.audit import findings
from blackjack_app.records.queries import stats
from blackjack_app.records.services import repair_sums
from blackjack_app.strategy.services.calculations import played_round_values
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.queries.sums import Sums
from tests.benchmarks.copier import Copier
from tests.support.playing import finish, local_table, play_rounds
from tests.support.sums import sum_up_afresh
from tests.support.tables import NOON, balance_of, bet, live_table, move, new_player, set_balance, solo_table

pytestmark = pytest.mark.django_db


def play_badly(code, player, hands, chance, now):
    bet(code, player, bets=[chance.randrange(1_000, 9_000) for _ in range(hands)], seed="", now=now)
    while (state := load_state(code)).round:
        move(code, player, chance.choice(state.offered_to(state.turn_of(player), player.bankroll)), now=now)


@pytest.fixture
def ara():
    """She has played three hands at once among bots, over three days, and with company."""
    ara, bom, chance = new_player(), new_player("bom"), Random(1)
    code = solo_table(ara, own_hands=3, bots=2)
    for number in range(12):
        play_badly(code, ara, 3, chance, NOON + timedelta(hours=5 * number))
    play_rounds(live_table(ara, bom), ara, bom, count=2)
    play_rounds(local_table(ara, ["a", "b"]), ara, count=2)
    play_rounds(solo_table(ara, "duel"), ara, count=2)
    bet(solo_table(ara), ara, "2 6 3")
    return ara


def stored():
    """By block, since the upgrade does not share its newer sums out among a block's days."""
    blocks = RoundSums.objects.values_list("session", "player", "block").annotate(*map(Sum, Sums._fields))
    days = RoundSums.objects.values_list("session", "player", "block", "day", "ended_at", "rounds", "bets")
    return [
        sorted(blocks),
        sorted(days),
        sorted(tuple(row.values())[1:] for row in MistakeSums.objects.values()),
    ]


def test_settling_sums_up_as_the_upgrade_does_and_the_audit_agrees(ara):
    settled = stored()

    sum_up_afresh()

    assert stored() == settled
    assert all(settled)
    assert list(findings()) == []


@pytest.mark.slow
def test_a_repair_mends_sums_and_scores_and_leaves_right_ones_alone(ara):
    settled, output = stored(), StringIO()
    RoundSums.objects.filter(session__mode="live").delete()
    RoundSums.objects.filter(rounds__gt=2).update(profit=F("profit") + 1)
    MistakeSums.objects.update(times=F("times") + 1)
    Seat.objects.filter(session__mode="live").update(wins=9)

    call_command("audit", "--repair", stdout=output)

    assert (stored(), "Everything adds up" in output.getvalue()) == (settled, True)
    assert list(repair_sums()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "column"), [(RoundSums, "bet_products"), (RoundSums, "profit"), (MistakeSums, "times")]
)
def test_the_audit_finds_a_wrong_sum_and_a_lost_one(ara, model, column):
    first = model.objects.filter(pk=model.objects.earliest("pk").pk)

    first.update(**{column: F(column) + 1})
    (finding,) = findings()
    first.delete()

    assert (finding.row.split()[0], finding.problem.split()[0]) == (model.__name__, column)
    assert list(findings())


@pytest.mark.slow
def test_seven_of_the_largest_bets_do_not_overflow_a_block():
    ara = new_player()
    code = local_table(ara, list("abcdefg"))
    for number in range(45):
        bet(code, ara, bets=[MAX_BET - number] * 7, seed="")
        finish(code)

    assert RoundSums.objects.get().bet_products > 2**63
    assert list(findings()) == []


def totals(player, **reading):
    history = stats.history_of(player, **reading)
    values = played_round_values(stretch.rules for stretch in history.staked)
    luck, accuracy = stats.luck_over_time(history, values)[-1], stats.accuracy_over_time(history)
    balance = stats.balance_over_time(player, history)[-1][1]
    return [luck.rounds, luck.profit, luck.expected, round(luck.band), balance, accuracy[-1].until]


def test_the_stats_end_on_the_same_figures_from_the_sums_as_from_the_rounds(ara):
    set_balance(ara, 777)

    assert stats.history_of(ara, most_rounds_read=0).is_summed
    assert totals(ara, most_rounds_read=0) == totals(ara)
    assert totals(ara)[0] == 14


def test_a_long_history_is_read_in_a_few_rows_and_its_balances_were_all_real(django_assert_max_num_queries):
    ara = new_player()
    Copier(20).give(ara, 2_500, days=3)
    connection.cursor().execute("ANALYZE")  # PostgreSQL may take the tables for empty, and plan for minutes.
    sum_up_afresh()
    ara.refresh_from_db()

    with django_assert_max_num_queries(2):
        history = stats.history_of(ara)

    assert 25 <= len(history.stretches) <= 30
    balances = [balance for _time, balance in stats.balance_over_time(ara, history)]
    assert balances[-1] == balance_of(ara)
    assert set(balances) <= set(ara.bankroll.transfers.values_list("balance_after", flat=True))

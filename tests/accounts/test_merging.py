"""A guest's money, tables and tournaments go to the account that it logs in to."""

from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction
from django.db.models import ForeignObjectRel
from django.test.utils import CaptureQueriesContext

from blackjack_app.accounts.services import closing, merging, moderation, pruning
from blackjack_app.accounts.services.policies import POLICIES
from blackjack_app.models import (
    MistakeSums,
    Player,
    RoundSums,
    Seat,
    Transfer,
    User,
)
from blackjack_app.records.audit import findings
from blackjack_app.records.audit.sums import audit_sums
from blackjack_app.records.queries.stats import balance_over_time, history_of
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import money, tables
from blackjack_app.ticker import tick
from blackjack_app.tournaments.queries.finding import table_of
from blackjack_app.tournaments.services import entering, hosting
from tests.support.lock_order import nobody_playing
from tests.support.merging import fresh, merge, new_account
from tests.support.playing import finish, local_table, play_rounds
from tests.support.tables import (
    NOON,
    all_bet,
    at_once,
    balance_of,
    bet,
    live_table,
    move,
    new_player,
    set_balance,
    solo_table,
)
from tests.support.tournaments import (
    NEXT_DAY,
    assert_books_are_clean,
    deal_hand,
    look,
    play_out,
    started,
    stored,
    table_codes,
    waiting,
)

pytestmark = pytest.mark.django_db

WINS, LOSES = "T T T 9", "T T 9 T"


@pytest.fixture
def guest():
    return new_player("Guest1234")


@pytest.fixture
def account():
    return new_account()


def play(player, values, amount=10_000):
    code = solo_table(player)
    bet(code, player, values, bets=[amount])
    move(code, player, "stand")
    return code


def kept_by(guest):
    """The models in which the guest still has rows."""
    return {policy.model.__name__ for policy in POLICIES if policy.rows_of(guest.pk).exists()}


def next_request_of(account):
    merging.finish_merges(account=fresh(account), now=NOON)


def test_every_foreign_key_to_a_player_has_one_policy():
    relations = Player._meta.get_fields(include_hidden=True)
    keys = [(each.field.model, each.field.name) for each in relations if isinstance(each, ForeignObjectRel)]

    stated = [(policy.model, policy.field) for policy in POLICIES if "__" not in policy.field]

    assert sorted(stated, key=str) == sorted(keys, key=str)


@pytest.mark.parametrize(
    ("values", "before", "after"),
    [(WINS, 500, 10_500), (LOSES, 50_000, 40_000), (LOSES, 4_000, 0), (LOSES, 0, 0), ("T T 9 9", 500, 500)],
)
def test_the_result_moves_and_a_loss_stops_at_zero(guest, account, values, before, after):
    set_balance(account, before)
    play(guest, values)

    merge(guest, account)

    pair = [] if after == before else [before - after, after - before]
    assert [row.amount for row in Transfer.objects.filter(kind="merge").order_by("pk")] == pair
    assert (balance_of(account), kept_by(guest)) == (after, {"Bankroll"})
    assert_books_are_clean()


def test_a_refill_stays_behind_and_an_adjustment_comes_along(guest, account):
    set_balance(account, 3_000_000)
    play(guest, LOSES, 1_000_000)
    money.refill(player=guest, now=NOON)
    set_balance(guest, 1_000_007)

    merge(guest, account)

    assert balance_of(account) == 2_000_007
    assert_books_are_clean()


def test_an_open_hand_goes_on_under_the_accounts_name_and_bankroll(guest, account):
    code = solo_table(guest)
    bet(code, guest, "5 T 6 7 T")

    merge(guest, account)
    assert (balance_of(account), load_state(code).seats[0].name) == (990_000, "ara")
    move(code, fresh(account), "double")

    assert balance_of(account) == 1_020_000
    assert_books_are_clean()


@pytest.mark.parametrize(("values", "after"), [(WINS, 1_000_500), (LOSES, 0)])
def test_a_stake_that_the_account_cannot_cover_is_played_out_first(guest, account, values, after):
    set_balance(account, 500)
    code = solo_table(guest)
    bet(code, guest, values, bets=[1_000_000])

    merge(guest, account)
    version = load_state(code).table.version
    next_request_of(account)
    assert (balance_of(account), load_state(code).table.version) == (500, version)
    assert_books_are_clean()
    move(code, fresh(account), "stand")
    next_request_of(account)

    assert (balance_of(account), load_state(code).seats[0].bankroll_id) == (after, account.bankroll.pk)
    assert not fresh(account).has_unfinished_merge
    assert_books_are_clean()


def test_taking_a_bet_back_after_logging_in_brings_no_free_money(guest, account):
    set_balance(account, 500)
    code = live_table(guest, new_player("bom"))
    bet(code, guest, bets=[1_000_000], seed="")

    merge(guest, account)
    tables.leave_table(code=code, player=account, now=NOON)
    next_request_of(account)

    assert balance_of(account) == 500
    assert_books_are_clean()


def test_pass_and_play_and_live_hands_go_on_with_their_names_and_the_hosts_role(guest, account):
    friend = new_player("bom")
    local, shared = local_table(guest, ["mum", "dad"]), live_table(guest, friend)
    bet(local, guest, "T T 6 T T", bets=[1_000, 1_000])
    all_bet(shared, [guest, friend], "T T T T T 9")

    merge(guest, account)

    for code, names in ((local, ["mum", "dad"]), (shared, ["Guest1234", "bom"])):
        state = load_state(code)
        assert (state.turn_of(account), state.table.host_id) == (0, account.pk)
        assert [seat.name for seat in state.seats] == names
        finish(code, liked=())
    assert (balance_of(account), kept_by(guest)) == (1_010_000, {"Bankroll"})


def test_where_both_sit_the_guest_leaves_and_its_last_hand_still_counts(guest, account):
    code = live_table(guest, friend := new_player("bom"), account)
    all_bet(code, [guest, friend, account], "T T T T T T T 9")

    merge(guest, account)
    assert load_state(code).table.host_id == account.pk
    finish(code, liked=())
    next_request_of(account)

    assert [seat.name for seat in load_state(code).seats] == ["bom", "ara"]
    assert (balance_of(account), kept_by(guest)) == (1_020_000, {"Bankroll"})


@pytest.mark.slow
def test_the_sums_of_two_who_played_side_by_side_add_up(guest, account):
    code = live_table(guest, account)
    play_rounds(code, guest, account, count=12, liked=("hit",))
    mistakes = sum(MistakeSums.objects.values_list("times", flat=True))

    merge(guest, account)

    assert RoundSums.objects.values_list("player", "rounds").get() == (account.pk, 12)
    assert sum(row.times for row in MistakeSums.objects.filter(player=account)) == mistakes
    assert_books_are_clean()


def test_the_same_mistake_at_one_table_becomes_one_sum(guest, account):
    code = live_table(guest, account)
    all_bet(code, [guest, account], "5 5 T 3 3")
    finish(code, liked=())

    merge(guest, account)

    assert MistakeSums.objects.values_list("player", "cell", "times").get() == (account.pk, "hard-8-10", 2)
    assert list(audit_sums()) == []


@pytest.mark.slow_after_first
@pytest.mark.parametrize("most_rounds_read", [0, 100])
@pytest.mark.parametrize("before", [15_000, 1_000_001])
def test_the_plotted_balance_ends_at_the_real_one(guest, account, most_rounds_read, before):
    set_balance(account, before)
    play(guest, LOSES, 20_000)
    bet(code := solo_table(guest), guest, WINS, bets=[1_000])
    merge(guest, account)
    move(code, fresh(account), "stand")
    next_request_of(account)

    points = balance_over_time(account, history_of(account, most_rounds_read=most_rounds_read))

    assert points[-1][1] == balance_of(account) == max(before - 19_000, 0)


def test_more_rounds_take_no_more_queries(drift_check):
    def queries(rounds):
        guest, account = new_player("Guest1234"), new_account(f"u{rounds}")
        code = solo_table(guest)
        play_rounds(code, guest, count=rounds)
        set_balance(guest, 1)
        with CaptureQueriesContext(connection) as made:
            merge(guest, account)
        return len(made)

    drift_check()

    assert queries(1) == queries(10)


def test_a_place_and_the_hosts_role_are_kept_before_and_after_the_start(guest, account):
    friend = new_player("bom")
    early, running = waiting(guest, friend), started(guest, friend)
    (table,) = table_codes(running)
    deal_hand(table, [5_000, 5_000], "T T T T T 9")
    version = stored(early).version

    merge(guest, account)

    assert stored(early).version > version
    assert table_of(stored(running), account) == table
    finish(table, liked=())
    hosting.start(code=early, host=account, now=NOON)
    assert (stored(running).host, kept_by(guest)) == (account, {"Bankroll"})
    assert (account.entries.filter(removed_at=None).count(), balance_of(account)) == (2, 1_000_000)


def test_where_both_have_entered_the_guest_leaves_and_hands_over_its_role(guest, account):
    friend = new_player("bom")
    early, running = waiting(guest, friend, account), started(guest, friend, account, hands=2)
    deal_hand(table_codes(running)[0], [5_000] * 3)

    merge(guest, account)
    last = play_out(running).standings[-1]
    next_request_of(account)

    assert [each.name for each in stored(early).entrants.order_by("pk")] == ["bom", "ara"]
    assert (stored(early).host, stored(running).host) == (account, account)
    assert (last.name, last.is_removed, kept_by(guest)) == ("Guest1234", True, {"Bankroll", "Entrant"})
    assert_books_are_clean()


def test_a_guests_removal_bars_only_an_account_that_takes_no_part(guest, account):
    friend = new_player("bom")
    codes = waiting(friend, guest), waiting(friend, guest, account), waiting(account, guest, host_plays=False)
    for tournament in map(stored, codes):
        entry = tournament.entrants.get(player=guest)
        entering.remove_entrant(code=tournament.code, host=tournament.host, entrant_id=entry.pk, now=NOON)

    merge(guest, account)

    assert [each.tournament.code for each in account.removals.all()] == [codes[0]]
    assert not guest.removals.exists()


def test_a_finished_tournament_that_both_entered_keeps_its_results(guest, account):
    code = started(guest, account, new_player("bom"), hands=2)
    before = play_out(code).standings

    merge(guest, account)
    assert (look(code, NEXT_DAY).standings, kept_by(guest)) == (before, {"Bankroll", "Entrant"})
    again = hosting.rematch(code=code, player=account, now=NEXT_DAY)
    assert sorted(each.name for each in again.entrants.all()) == ["ara", "bom"]
    assert_books_are_clean()

    closing.close_account(player=fresh(account), now=NEXT_DAY)
    names = {each.name for each in look(code, NEXT_DAY).standings}
    assert names == {f"#{guest.pk}", f"#{account.pk}", "bom"}
    assert_books_are_clean()


def test_an_account_without_a_player_takes_the_guests_name_and_settings():
    guest, user = new_player("향로"), User.objects.create_superuser("boss")
    Player.objects.update(coach="off")
    play(guest, WINS)

    merging.merge_guest(guest=fresh(guest), user=user, now=NOON)

    player = Player.objects.get(user=user)
    assert (player.name, player.coach, balance_of(player)) == ("향로", "off", 1_010_000)


def test_a_suspended_guest_is_left_behind_and_the_account_plays_on(guest, account):
    play(guest, WINS)
    moderation.set_suspended(player=guest, is_suspended=True, now=NOON)

    merge(guest, account)

    assert (fresh(guest).left_behind_by, fresh(guest).merged_into) == (account.user, None)
    assert (fresh(account).is_suspended, balance_of(account), account.wagers.count()) == (False, 1_000_000, 0)


def test_a_suspended_account_gets_the_records_and_no_seat(guest, account):
    friend = new_player("bom")
    moderation.set_suspended(player=account, is_suspended=True, now=NOON)
    bet(solo_table(guest), guest, WINS)
    table, code = live_table(guest, friend), waiting(guest, friend)

    merge(guest, account)

    assert (Seat.objects.present().filter(player=account).count(), account.entries.count()) == (0, 0)
    assert (load_state(table).table.host_id, stored(code).host) == (friend.pk, friend)
    assert (fresh(account).is_suspended, balance_of(account)) == (True, 1_010_000)


def test_the_first_login_decides_what_becomes_of_a_guest(guest, account):
    play(guest, WINS)
    other, stale = new_account("bom"), fresh(guest)
    merge(guest, account)

    merging.merge_guest(guest=stale, user=other.user, now=NOON)
    merging.leave_guest_behind(guest=stale, user=other.user, now=NOON)

    assert (balance_of(account), balance_of(other), stale.left_behind_by) == (
        1_010_000,
        1_000_000,
        account.user,
    )


class PowerCutError(Exception):
    pass


def cut_at_commit(number):
    """Stops a merge just before it would begin its transaction of this number."""
    begun, depth = count(), len(connection.atomic_blocks)

    def wrapper(execute, sql, *arguments):
        if sql.startswith("SAVEPOINT") and len(connection.atomic_blocks) == depth and next(begun) == number:
            raise PowerCutError
        return execute(sql, *arguments)

    return connection.execute_wrapper(wrapper)


@pytest.mark.slow
def test_a_merge_that_is_cut_short_anywhere_ends_as_one_that_was_not(guest, account):
    play(guest, WINS, 50_000)
    bet(solo_table(guest), guest, WINS)
    live_table(guest, account)
    code = waiting(guest, new_player("bom"))

    for cut in count():
        # One transaction over all the tables, only to put the rows back for the next cut.
        with nobody_playing(), transaction.atomic():
            try:
                with cut_at_commit(cut):
                    merge(guest, account)
                break
            except PowerCutError:
                assert_books_are_clean()
            merge(guest, account)
            assert (balance_of(account), stored(code).host, kept_by(guest)) == (
                1_040_000,
                account,
                {"Bankroll"},
            )
            assert (
                Seat.objects.present().filter(name="ara").count(),
                fresh(account).has_unfinished_merge,
            ) == (3, False)
            transaction.set_rollback(True)

    assert cut > 8


@pytest.mark.django_db(transaction=True)
def test_logins_at_once_move_the_result_once_while_others_play(guest, account):
    friend, second = new_player("bom"), new_player("Guest5678")
    play(guest, WINS)
    play(second, WINS)
    code = live_table(guest, friend)
    all_bet(code, [guest, friend], "T T T T T 9")
    move(code, guest, "stand")

    logins = [partial(merge, each, account) for each in (guest, guest, second)]
    assert at_once([*logins, partial(move, code, friend, "stand")]) == [None] * 4

    assert (balance_of(account), fresh(account).has_unfinished_merge) == (1_030_000, False)


@pytest.mark.slow
def test_many_tables_move_a_batch_at_a_time_and_the_ticker_finishes(guest, account):
    codes = [play(guest, WINS) for _ in range(merging.PLACES_IN_A_STEP + 2)]

    merge(guest, account)

    assert set(Seat.objects.filter(player=guest).values_list("session__code", flat=True)) == set(codes[:2])
    assert balance_of(account) == 1_000_000

    tick(NOON)

    assert (kept_by(guest), balance_of(account)) == ({"Bankroll"}, 1_000_000 + 10_000 * len(codes))
    assert list(findings()) == []


def test_pruning_leaves_a_merged_guest_whose_links_name_it(guest, account):
    play_rounds(local_table(guest, ["mum"]), guest)
    merge(guest, account)

    assert pruning.prune_guests(idle_since=NEXT_DAY, now=NEXT_DAY) == 0


@pytest.mark.parametrize(
    ("owner", "problem"), [("Guest1234", "the guest's result was 10000"), ("ara", "received_from_guests")]
)
def test_the_audit_finds_a_merge_that_made_money(guest, account, owner, problem):
    play(guest, WINS)
    merge(guest, account)

    Transfer.objects.filter(kind="merge", bankroll__player__name=owner).update(amount=-20_000)

    assert any(problem in finding.problem for finding in findings())

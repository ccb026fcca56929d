from functools import partial

import pytest
from django.db import connection

from blackjack_app.models import Decision, Entrant, Player, User, Wager
from tests.support.lock_order import nobody_playing
from tests.support.merging import merge, new_account
from tests.support.tables import new_player, set_balance
from tests.support.tournaments import play_out, started, waiting
from tests.support.visitor import HTMX, PASSWORD, Visitor

BUTTON = "#login-form :is(button, [type=submit])"
BOSS = {"username": "boss", "password": PASSWORD}
on_both_forms = pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])


@pytest.fixture
def winner(guest):
    """A guest who is ₩10,000 up, at a site with an admin."""
    User.objects.create_superuser("boss", password=PASSWORD)
    return guest.sit_solo().deal("T T T 9").move("stand")


def said(visitor):
    return visitor.text("[role=status], .messagelist")


@on_both_forms
def test_a_login_that_says_nothing_merges_and_the_next_page_says_so(winner, path):
    winner.get(path).press(BUTTON, **BOSS)

    assert "now part of this account. Your bankroll is up by ₩10,000." in said(winner)
    assert winner.path == ("/admin/" if "admin" in path else "/")
    assert (winner.get("/history/").text(".sum b"), winner.balance) == ("+₩10,000", 1_010_000)
    assert len(winner.get("/history/export.csv").html.splitlines()) == 2
    assert winner.get("/stats/").status == 200


@on_both_forms
def test_leaving_the_guest_behind_names_what_is_lost_and_stands_its_hand(winner, path):
    winner.deal("T T T 9").get("/daily/").press("[name=move]:not([disabled])")
    winner.get("/tournaments/new/").press("main button.wide")

    losses = winner.get(path).text("#guest-losses")
    assert winner.values("[name=leave_guest]", "form") == ["login-form"]
    winner.press(BUTTON, leave_guest="on", **BOSS)

    for loss in ("₩1,000,000", "1 round", "1 table", "1 open hand", "ranked last", "host", "drill answers"):
        assert loss in losses
    assert "lesson" not in losses
    assert "was left behind" in said(winner)
    assert (Decision.objects.latest("pk").source, winner.sit_solo().balance) == ("left", 1_000_000)


@on_both_forms
def test_the_choice_outlives_a_wrong_password(winner, path):
    winner.get(path).press(BUTTON, username="boss", password="wrong", leave_guest="on")

    assert winner.select("[name=leave_guest][checked]")
    assert Player.objects.get().is_active_guest


@pytest.mark.slow_after_first
@on_both_forms
@pytest.mark.parametrize(
    ("choice", "report", "balance"),
    [({}, "up by ₩10,000", 1_010_000), ({"leave_guest": "on"}, "left behind", 1_000_000)],
)
def test_a_login_sent_twice_ends_as_one_sent_once(winner, path, choice, report, balance):
    winner.get(path).press_twice(BUTTON, **BOSS, **choice)

    assert report in said(winner)
    assert winner.sit_solo().balance == balance


def test_a_form_opened_before_the_first_hand_merges_too(guest):
    Visitor().sign_up("ara")
    form = guest.get("/accounts/login/").form_of(BUTTON, username="ara", password=PASSWORD)
    guest.sit_solo().deal("T T T 9").move("stand")

    assert guest.post(*form).balance == 1_010_000


@pytest.mark.slow_after_first
@pytest.mark.parametrize("is_same_browser", [True, False])
def test_a_login_that_was_cut_short_is_finished_by_the_next(winner, is_same_browser):
    def fail_at_the_wagers(execute, sql, *arguments):
        if sql.startswith('UPDATE "blackjack_app_wager"'):
            raise TimeoutError
        return execute(sql, *arguments)

    with connection.execute_wrapper(fail_at_the_wagers), pytest.raises(TimeoutError):
        winner.log_in("boss")

    again = (winner if is_same_browser else Visitor()).log_in("boss")

    assert (again.balance, "up by ₩10,000" in said(again)) == (1_010_000, is_same_browser)


def test_an_old_tab_reloads_and_then_plays_the_hand_on(winner):
    table, click = winner.deal("T T T 9").path, winner.form_of("[value=stand]")
    winner.log_in("boss")

    assert winner.post(*click, headers=HTMX).response["HX-Refresh"] == "true"
    assert winner.get(table).move("stand").balance == 1_020_000


def test_the_table_that_a_login_leads_to_says_what_happened(winner):
    table = winner.deal("T T T 9", bet="20000").path

    winner.get(f"/accounts/login/?next={table}").press(BUTTON, **BOSS)

    assert "down by ₩10,000. That counts the stake on the table." in winner.alerts


def test_a_hand_that_the_account_cannot_cover_is_settled_before_the_money_moves(guest):
    Visitor().sign_up("ara")
    set_balance(Player.objects.get(), 500)
    table = guest.sit_solo().deal("T T T 9").path

    assert "once its open hand is over" in said(guest.log_in("ara"))
    assert guest.get(table).move("stand").balance == 10_500


def test_a_copy_of_the_guests_cookie_does_not_open_the_account(winner):
    kept, copy = dict(winner.client.session), Visitor()
    winner.log_in("boss")
    session = copy.client.session
    session.update(kept)
    session.save()

    assert not copy.get("/").select("[data-balance]")


def test_a_shared_link_outlives_the_merge_and_ends_with_the_account(guest):
    Visitor().sign_up("ara")
    review = f"/rounds/{guest.sit_solo().deal('T T T 9').move('stand').table.rounds.earliest('pk').pk}/"
    (link,) = guest.get(review).values("[value*='/shared/']", "value")

    guest.log_in("ara")
    assert (Visitor().get(link).outcomes, guest.get(review).outcomes) == (["win"], ["win"])

    guest.get("/accounts/close/").press("main button", password=PASSWORD)
    assert Visitor().get(link).status == 404


def test_a_half_finished_test_out_goes_on(winner):
    shoe = winner.get("/practice/test-out/").press("[name=start]").path

    assert winner.log_in("boss").get(shoe).select("[name=step]")


@pytest.mark.slow
def test_the_pages_of_a_tournament_that_both_finished_still_open(winner):
    guest_player = Player.objects.get()
    Visitor().log_in("boss").sit_solo()
    code = started(guest_player, Player.objects.get(user__isnull=False), hands=2)
    play_out(code)
    wager = Wager.objects.filter(seat__chips__isnull=False).latest("pk")

    winner.log_in("boss")

    for path in (
        f"/tournaments/{code}/",
        wager.round.session.get_absolute_url(),
        f"/rounds/{wager.round_id}/",
        "/history/",
    ):
        assert winner.get(path).status == 200


def test_admin_finds_a_merged_guests_play_and_cannot_change_the_guest(winner):
    guest_player = Player.objects.get()
    winner.log_in("boss")

    assert "(now boss)" in winner.get("/admin/blackjack_app/round/?q=boss").text(".field-players")
    pair = winner.get("/admin/blackjack_app/transfer/?q=boss&kind__exact=merge").text(".field-shown_amount")
    assert pair == "+₩10,000 −₩10,000"
    assert "made −₩10,000" in winner.get("/admin/").text("body")
    for page in (f"player/{guest_player.pk}", f"bankroll/{guest_player.bankroll.pk}"):
        assert not winner.get(f"/admin/blackjack_app/{page}/change/").select("[name=_save]")


def test_a_join_that_is_overtaken_by_the_login_ends_up_with_the_account(winner):
    guest, account, code = Player.objects.get(), new_account(), waiting(new_player("host"))
    logins = [partial(merge, guest, account)]
    winner.get(f"/tournaments/{code}/")

    def log_in_first(execute, sql, *rest):
        if logins and sql.startswith('INSERT INTO "blackjack_app_entrant"'):
            with nobody_playing():
                logins.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(log_in_first):
        winner.press("[value=join]", name="late")

    assert Entrant.objects.get(name="late").player == account

import pytest

from blackjack_app.accounts.services.users import LOGINS
from blackjack_app.models import Decision, Player, User, Wager
from tests.support.visitor import HTMX, PASSWORD, Visitor


def test_signing_up_keeps_the_bankroll_the_history_and_the_open_hand_for_any_device(guest):
    guest.sit_solo().deal("T T T 9").move("stand").deal("T 6 9")
    path, cards = guest.path, guest.cards

    guest.sign_up("Ara")
    phone = Visitor().log_in("aRA")

    assert (phone.get(path).cards, phone.balance, phone.text(".plate")) == (cards, 1_000_000, "Ara")
    assert phone.get("/history/").text(".sum b") == "+₩10,000"
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("before", "after"), [("향로", "향로"), ("Guest7", "Guest7"), ("Guest1234", "ara"), ("손님1234", "ara")]
)
def test_signing_up_keeps_a_chosen_name_and_replaces_a_generated_one(guest, before, after):
    table = guest.sit_solo().path
    guest.get("/accounts/").press("main button", name=before)

    assert f"Welcome, {after}." in guest.sign_up("ara").alerts
    assert guest.get(table).text(".plate") == after


def test_a_failed_login_leaves_the_guest_as_they_were(guest):
    path = guest.sit_solo().deal("T 6 9").path

    assert "do not match" in guest.log_in("nobody").alerts
    assert "stand" in guest.get(path).moves


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ARA", "taken"),
        ("ａｒａ", "taken"),
        ("Dealer", "dealer’s name"),
        ("a b", "space"),
        ("", "Enter a name"),
    ],
)
def test_a_user_name_obeys_the_name_rule_and_is_unique_in_any_case(guest, name, cause):
    Visitor().sign_up("ara")

    assert cause in guest.sit_solo().sign_up(name).alerts
    assert User.objects.count() == 1


@pytest.mark.parametrize("name", ["ㅋㅋ", "<b>x</b>", "하늘"])
def test_any_player_name_can_sign_up_and_log_in(guest, name):
    guest.sign_up(name).log_out().log_in(name)

    assert guest.get("/accounts/").values("[name=name]", "value") == [name]


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_failed_logins_are_throttled_by_name_and_address_together(guest, path):
    for name in ("ara", "bom"):
        User.objects.create_superuser(name, password=PASSWORD)

    def attempt(visitor, name, password):
        visitor.get(path).press("main form :is(button, [type=submit])", username=name, password=password)
        return "_auth_user_id" in visitor.client.session

    assert not any(attempt(guest, "ARA", "wrong") for _ in range(LOGINS.attempts))
    assert not attempt(guest, "ara", PASSWORD)
    assert "Too many failed logins" in guest.html
    assert attempt(Visitor(), "bom", PASSWORD)
    assert attempt(Visitor(client_ip="127.0.0.2"), "ara", PASSWORD)


def test_successful_logins_are_not_counted(guest):
    guest.sign_up("ara")

    assert {Visitor().log_in("ara").path for _ in range(LOGINS.attempts + 1)} == {"/"}


def test_renaming_keeps_the_login_and_the_names_of_played_rounds(guest):
    guest.sign_up("ara").sit_solo().deal("T T T 9").move("stand")

    guest.get("/accounts/").press("main button", name="하늘").log_out().log_in("ara")

    assert guest.sit_solo().text(".plate") == "하늘"
    assert Wager.objects.get().name == "ara"


def test_changing_the_password_logs_other_devices_out(guest):
    guest.sign_up("ara")
    phone, new = Visitor().log_in("ara"), "another long phrase"

    guest.get("/accounts/password/").press(
        "main button", old_password=PASSWORD, new_password1=new, new_password2=new
    )

    assert "password is changed" in guest.alerts
    assert phone.get("/accounts/password/").path.startswith("/accounts/login/")
    assert phone.log_in("ara", new).balance == 1_000_000


def test_a_click_in_an_old_tab_after_logging_out_leads_to_the_lobby_with_a_notice(guest):
    request = guest.sign_up("ara").sit_solo().deal("T 6 9").form_of("[value=hit]")
    guest.log_out()

    assert guest.post(*request, headers=HTMX).response["HX-Redirect"] == "/"
    assert "logged in or out" in guest.get("/").alerts
    assert not Decision.objects.exists()


def test_a_click_in_an_old_tab_after_signing_up_reloads_with_a_notice(guest):
    request = guest.sit_solo().deal("T 6 9").form_of("[value=hit]")
    guest.sign_up("ara")

    assert "out of date" in guest.post(*request).text()
    assert guest.post(*request, headers=HTMX).response["HX-Refresh"] == "true"
    assert "another tab" in guest.get(request[0]).alerts


@pytest.mark.parametrize("target", ["//example.com/", "https://example.com/", "lobby", "/\n"])
def test_signing_up_leads_only_to_our_own_pages(guest, target):
    fields = {"username": "ara", "password1": PASSWORD, "password2": PASSWORD, "next": target}
    path, data = guest.get("/accounts/signup/").form_of("main button", **fields)

    assert guest.client.post(path, data)["Location"] == "/"


def test_a_superuser_gets_a_player_on_first_playing(boss):
    assert (boss.sit_solo().balance, boss.text(".plate")) == (1_000_000, "boss")


def test_a_sign_up_sent_twice_logs_in_although_the_first_answer_was_dropped(guest):
    table = guest.sit_solo().deal("T 6 9").path
    fields = {"username": "ara", "password1": PASSWORD, "password2": PASSWORD}

    assert guest.get("/accounts/signup/").press_twice("main button", **fields).path == "/"
    assert "stand" in guest.get(table).moves


@pytest.mark.parametrize("path", ["/accounts/logout/", "/accounts/refill/", "/accounts/login/", "{}hint/"])
def test_opening_the_address_of_an_action_leads_to_a_page(guest, path):
    table = guest.sign_up("ara").sit_solo().path

    assert (guest.get(path.format(table)).status, guest.balance) == (200, 1_000_000)
    assert guest.response.redirect_chain

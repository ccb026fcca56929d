import pytest
from django.apps import apps
from django.core import serializers
from django.db.models import Sum

from blackjack_app.models import Bankroll, Player, Transfer, User, Wager
from tests.support.stacking import seed_for
from tests.support.visitor import HTMX, PASSWORD, Visitor


def everything_stored():
    return "".join(serializers.serialize("json", model.objects.all()) for model in apps.get_models()).lower()


def close(visitor, password=PASSWORD):
    return visitor.get("/accounts/close/").press("main button", password=password)


def test_closing_erases_every_name_and_keeps_the_ledger_and_the_others_rounds(guest, boss):
    guest.sign_up("Zelda").get("/accounts/email/").press(
        "main button", email="zelda@example.com", password=PASSWORD
    )
    guest.open_table(mode="local", names="zeldas-mum,zeldas-dad").deal("T T 6 T T")
    boss.get(f"/admin/blackjack_app/bankroll/{Bankroll.objects.get().pk}/change/").press(
        "[name=_save]", amount="5", reason="x"
    )
    friend = Visitor().open_table(mode="live")
    phone = Visitor().log_in("zelda").get(friend.path).move("sit", name="zelda2")
    seed = seed_for(friend.code, "T T T T T 9")
    friend.move("deal", seed=seed)
    phone.move("deal", seed=seed)

    assert "names are erased" in close(guest).alerts
    assert "zelda" not in everything_stored()
    friend.get().move("stand")

    assert "zelda" not in everything_stored()
    assert (friend.outcomes, phone.get("/history/").select(".history li")) == (["win", "win"], [])
    assert not Wager.objects.filter(profit=None).exists()
    assert Transfer.objects.aggregate(total=Sum("amount")) == Bankroll.objects.aggregate(total=Sum("balance"))
    assert friend.get(friend.values("#coach a", "href")[0]).outcomes == ["win", "win"]


def test_closing_needs_the_password(guest):
    assert "not your password" in close(guest.sign_up("ara"), "wrong").alerts
    assert User.objects.exists()


def test_a_guest_can_be_erased_too_and_an_old_cookie_does_not_bring_them_back(guest):
    guest.sit_solo()
    kept = dict(guest.client.session)

    close(guest)
    session = guest.client.session
    session.update(kept)
    session.save()

    assert Player.objects.get().closed_at
    assert not guest.get("/").select("[data-balance]")


def test_an_admin_cannot_close_their_own_account(boss):
    assert "staff status" in close(boss).alerts


def test_closing_says_that_a_tournament_seat_goes(guest):
    assert "seat in any tournament" in guest.sit_solo().get("/accounts/close/").text()


@pytest.mark.slow_after_first
@pytest.mark.parametrize("choice", [{}, {"leave_guest": "on"}])
def test_closing_erases_the_guests_that_its_logins_merged_or_left_behind(guest, choice):
    Visitor().sign_up("ara")
    friend = Visitor().open_table(mode="live")
    guest.get(friend.path).move("sit", name="Zelda")
    seed = seed_for(friend.code, "T T T T T 9")
    guest.move("deal", seed=seed)
    friend.move("deal", seed=seed).move("stand")
    guest.get().move("stand").log_in("ara", **choice)
    review = friend.get().values("#coach a", "href")[0]
    assert "Zelda" in friend.get(review).text()

    close(guest)

    assert "Zelda" not in friend.get(review).text()
    assert "zelda" not in everything_stored()


def test_an_open_live_page_loses_a_closed_accounts_name_in_mid_round(guest):
    friend = Visitor().open_table(mode="live")
    seed = seed_for(guest.get(friend.path).move("sit", name="Zelda").code, "T T T T T 9")
    guest.move("deal", seed=seed)
    version = friend.move("deal", seed=seed).table.version

    close(guest)
    friend.get(f"{friend.path}?version={version}", headers=HTMX)

    assert friend.select(".score")
    assert "Zelda" not in friend.html


def test_admin_shows_and_finds_whose_login_left_a_guest_behind(guest, boss):
    Visitor().sign_up("ara")
    guest.sit_solo().deal("T T T 9").move("stand").log_in("ara", leave_guest="on")

    assert "(now ara)" in boss.get("/admin/blackjack_app/round/?q=ara&outcome=any-win").text(".field-players")
    for listed in ("player", "bankroll", "transfer"):
        assert "Guest" in boss.get(f"/admin/blackjack_app/{listed}/?q=ara").text("#result_list")

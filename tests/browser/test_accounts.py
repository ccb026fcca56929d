import pytest
from playwright.sync_api import expect

from blackjack_app.models import User
from tests.support.tables import balance_of, new_player
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _admin(transactional_db):
    User.objects.create_superuser("boss", password=PASSWORD)


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_ticking_the_box_shows_what_is_lost_and_leaves_the_guest_behind(tab, path):
    tab.sit_solo().go(path)
    expect(tab.page.locator("#guest-losses")).to_be_hidden()

    tab.page.check("[name=leave_guest]")

    expect(tab.page.locator("#guest-losses")).to_be_visible()
    assert "was left behind" in tab.submit(username="boss", password=PASSWORD).page.inner_text("body")


def test_back_and_save_does_not_adjust_a_bankroll_again(tab):
    player = new_player()
    tab.go("/admin/login/").submit(username="boss", password=PASSWORD)
    tab.go(f"/admin/blackjack_app/bankroll/{player.bankroll.pk}/change/")
    tab.page.fill("[name=amount]", "5000")
    tab.page.fill("[name=reason]", "a prize")
    tab.follow("[name=_save]").page.go_back()

    tab.follow("[name=_save]")

    assert balance_of(player) == 1_005_000

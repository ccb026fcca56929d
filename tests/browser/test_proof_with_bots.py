import pytest
from playwright.sync_api import expect

from blackjack_app.models import Player, Round
from tests.support.playing import play_rounds
from tests.support.tables import solo_table

pytestmark = pytest.mark.slow


def test_a_round_with_bots_and_several_hands_is_verified(tab):
    tab.sit_solo("casino")
    player = Player.objects.get()
    play_rounds(solo_table(player, own_hands=3, bots=4), player)

    tab.go(f"/rounds/{Round.objects.get(status='finished').pk}/").page.click("#verify")

    expect(tab.page.locator(".conclusion:visible")).to_have_attribute("data-finding", "consistent")

import pytest
from playwright.sync_api import expect

from blackjack_app.models import Decision, Wager
from tests.support.chromium import DESKTOP

pytestmark = pytest.mark.browser


def test_keys_play_under_a_korean_layout_and_stay_quiet_in_a_field(open_tab):
    tab = open_tab(viewport=DESKTOP).sit_solo("duel")
    tab.stack("2 3 T T 2")
    tab.swap(lambda: tab.page.keyboard.press("Enter"))
    tab.page.click(".greeting summary")
    tab.page.locator("[name=name]").press_sequentially("hs")

    tab.swap(lambda: tab.page.dispatch_event("body", "keydown", {"key": "ㅗ", "code": "KeyH"}))
    tab.swap(lambda: tab.page.press("#dock", "s"))

    assert list(Decision.objects.order_by("step").values_list("move", flat=True)) == ["hit", "stand"]


def test_focus_survives_a_swap(tab):
    tab.sit_solo().deal("2 6 3 T 2")

    tab.swap(lambda: tab.page.press("#move-hit", "Enter"))
    expect(tab.page.locator("#move-hit")).to_be_focused()
    tab.swap(lambda: tab.page.press("#move-stand", "Enter"))
    expect(tab.page.locator("#dock")).to_be_focused()


def test_a_double_tap_on_stand_neither_deals_nor_stands_the_next_player(tab):
    tab.open_local("ara,bom").deal("T T 6 T T")
    stand = tab.page.locator("#move-stand").bounding_box()

    tab.page.dblclick("#move-stand", delay=60)
    expect(tab.page.locator("#prompt")).to_contain_text("bom")
    assert Decision.objects.count() == 1

    tab.move("stand")
    assert tab.page.locator("#move-stand").bounding_box() == stand
    assert Wager.objects.count() == 2


def test_chips_half_and_double_build_a_bet_within_the_limits(tab):
    field = tab.sit_solo().page.locator("[name=bet]")
    steps = [("[data-add='5000']", "15,000"), ("[data-times='2']", "30,000"), ("[data-times='0']", "")]
    for button, text in [*steps, ("[data-add='1000']", "1,000"), ("[data-times='0.5']", "1,000")]:
        tab.page.click(button)
        expect(field).to_have_value(text)

    field.fill("60만5천")
    tab.page.click("[data-times='2']")
    expect(field).to_have_value("1,000,000")


def test_only_new_cards_move_and_the_result_waits_for_the_last(open_tab):
    tab = open_tab(reduced_motion="no-preference").sit_solo().deal("T 2 T 3 T T").move("stand")

    def waits(selector):
        script = "nodes => nodes.map(node => parseFloat(node.style.getPropertyValue('--wait')))"
        return tab.page.locator(selector).evaluate_all(script)

    hole, third, fourth = waits(".dealt, .turned")
    assert hole < third < fourth < waits(".result")[0] <= 1200
    expect(tab.page.locator("[data-balance]")).to_have_text("₩1,010,000")


def test_nothing_moves_for_those_who_ask_for_less_motion(tab):
    tab.sit_solo().deal("T 6 9")

    assert tab.page.evaluate("document.getAnimations().length") == 0


def test_a_screen_reader_hears_what_was_dealt_and_who_won(tab):
    announcer = tab.sit_solo().deal("9 8 9 9").page.locator("#announcer")
    expect(announcer).to_contain_text("Dealer: 8 of ")
    expect(announcer).to_contain_text(": 9 of ")

    tab.move("stand")

    expect(announcer).to_contain_text("18, Win vs 17 +₩10,000")


def test_a_preset_fills_the_options_and_keeps_the_names(tab):
    tab.go("/tables/new/?mode=local").page.fill("[name=names]", "ara")

    tab.page.click("[href*=european]")

    expect(tab.page.locator("[name=peek]")).to_have_value("false")
    expect(tab.page.locator("[name=names]")).to_have_value("ara")


def test_sound_is_off_until_asked_for_and_is_then_remembered(tab):
    expect(tab.sit_solo().page.locator("#sound")).to_have_attribute("aria-pressed", "false")

    tab.page.click("#sound")
    tab.deal("T T T 9").move("stand").page.reload()

    expect(tab.page.locator("#sound")).to_have_attribute("aria-pressed", "true")


def test_enter_deals_after_a_chip_was_clicked(open_tab):
    tab = open_tab(viewport=DESKTOP).sit_solo()
    tab.page.click("[data-add='5000']")

    tab.swap(lambda: tab.page.keyboard.press("Enter"))

    assert Wager.objects.get().bet == 15_000

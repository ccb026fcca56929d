"""A tap means what was on the screen."""

import pytest
from playwright.sync_api import expect

from blackjack_app.models import Decision, DrillAnswer, Seat, Wager
from tests.support.visitor import Visitor

# Safari on iOS counts no clicks: each is the first.
AS_ON_IOS = "Object.defineProperty(UIEvent.prototype, 'detail', { get: () => 1 })"


@pytest.fixture
def phone(open_tab):
    tab = open_tab(has_touch=True)
    tab.page.add_init_script(AS_ON_IOS)
    return tab


def middle_of(tab, selector):
    control = tab.page.locator(selector).first
    control.click(trial=True)
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def double_tap(tab, selector, *, with_mouse=False):
    """The halves are stamped 170 ms apart, or 400 for a mouse. The second waits for the first answer."""
    point, protocol = middle_of(tab, selector), tab.page.context.new_cdp_session(tab.page)
    tab.page.wait_for_timeout(360)  # Or its first half could pass for the second of an earlier press.
    start = tab.page.evaluate("Date.now() / 1000")

    def half(count):
        stamp = {"timestamp": start + (0.4 if with_mouse else 0.17) * (count - 1)}
        if with_mouse:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": count, **point, **stamp}
                protocol.send("Input.dispatchMouseEvent", click)
            return
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            protocol.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, **stamp})

    tab.swap(lambda: half(1))
    half(2)
    tab.page.wait_for_timeout(500)


def test_a_double_tap_on_stand_stands_one_hand_and_a_later_tap_the_next(phone):
    phone.open_local("ara,bom").deal("T T 6 T T")

    double_tap(phone, "#move-stand")

    assert Decision.objects.count() == 1
    phone.swap(lambda: phone.page.tap("#move-stand"))
    assert Decision.objects.count() == 2


@pytest.mark.slow
def test_a_double_tap_on_sit_down_does_not_bet(phone):
    phone.go(Visitor().open_table(mode="live").path)

    double_tap(phone, "#move-sit")

    assert (Seat.objects.count(), Wager.objects.count()) == (2, 0)


@pytest.mark.slow
@pytest.mark.parametrize("with_mouse", [False, True])
def test_a_double_tap_frees_one_seat(open_tab, with_mouse):
    host = open_tab(has_touch=True).go("/tables/new/?mode=live").follow("main button.wide")
    for name in ("bom", "cho"):
        Visitor().get(f"/tables/{host.code}/").move("sit", name=name)
    expect(host.page.locator("[name=seat]")).to_have_count(2)

    double_tap(host.open_settings(), "[name=seat]", with_mouse=with_mouse)

    assert list(Seat.objects.exclude(left_at=None).values_list("name", flat=True)) == ["bom"]


@pytest.mark.slow
def test_quick_taps_on_a_chip_all_count(phone):
    point = middle_of(phone.sit_solo(), "[data-add='5000']")

    for _ in range(3):
        phone.page.touchscreen.tap(**point)

    expect(phone.page.locator("[name=bet]")).to_have_value("25,000")


@pytest.mark.slow
def test_without_javascript_a_page_that_has_just_come_takes_no_tap(open_tab):
    tab = open_tab(has_touch=True, java_script_enabled=False).open_local("ara,bom")
    tab.stack("T T 6 T T")
    point = middle_of(tab.follow("#move-deal"), "#move-stand")
    # Holds the next page in its first moment, however slowly this test runs.
    protocol = tab.page.context.new_cdp_session(tab.page)
    protocol.send("Animation.setPlaybackRate", {"playbackRate": 0})

    with tab.page.expect_navigation():
        tab.page.touchscreen.tap(**point)
    tab.page.touchscreen.tap(**point)
    tab.page.wait_for_timeout(500)

    assert Decision.objects.count() == 1
    protocol.send("Animation.setPlaybackRate", {"playbackRate": 1})
    assert tab.follow("#move-stand").outcomes


@pytest.mark.slow
def test_the_lobby_takes_no_tap_that_was_meant_for_leaving(open_tab):
    tab = open_tab(has_touch=True).sit_solo().open_settings()
    tab.page.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    with tab.page.expect_navigation():
        tab.page.tap("#leave")
    box = tab.page.locator("[name=game][value=casino]").bounding_box()

    tab.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    tab.page.wait_for_timeout(500)

    assert not Seat.objects.present().exists()


@pytest.mark.slow
def test_a_retry_stakes_what_the_field_holds_now(tab):
    tab.sit_solo().page.fill("[name=bet]", "500,000")
    tab.page.context.set_offline(True)
    tab.page.click("#move-deal")
    expect(tab.page.locator("#offline")).to_be_visible()
    tab.page.context.set_offline(False)
    tab.page.fill("[name=bet]", "1,000")

    tab.swap(lambda: tab.page.click("#offline button"))

    assert Wager.objects.get().bet == 1_000


@pytest.mark.slow
def test_enter_goes_through_the_bets_and_deals_from_the_last(tab):
    tab.open_local("ara,bom").page.fill("#bet-1", "2000")

    tab.page.keyboard.press("Enter")
    tab.page.keyboard.type("3000")
    tab.swap(lambda: tab.page.keyboard.press("Enter"))

    assert list(Wager.objects.order_by("pk").values_list("bet", flat=True)) == [2_000, 3_000]


@pytest.mark.slow
def test_without_javascript_enter_in_one_of_several_bets_deals_for_nobody(open_tab):
    tab = open_tab(java_script_enabled=False).open_local("ara,bom")

    tab.page.press("#bet-1", "Enter")
    tab.page.wait_for_timeout(500)

    assert not Wager.objects.exists()
    assert tab.follow("#move-deal").cards


@pytest.mark.slow
def test_a_drill_reads_back_the_minus_sign_that_it_prints(tab):
    tab.go("/practice/true-count/").page.locator(".count").press_sequentially("−3")
    for expected in ("3", "−3"):
        tab.page.click("#negate")
        expect(tab.page.locator(".count")).to_have_value(expected)

    tab.swap(lambda: tab.page.click("#check"), "#drill")

    assert DrillAnswer.objects.get().answer == "-3"


@pytest.mark.slow
def test_buttons_that_come_while_the_cards_are_on_their_way_wait_for_them(open_tab):
    tab = open_tab(reduced_motion="no-preference").open_table()
    tab.page.evaluate("""() => document.addEventListener("table:dealt", () => {
      document.getAnimations().forEach((animation) => animation.pause());
    }, { once: true })""")
    tab.deal("T 6 9")

    is_held = tab.page.evaluate("""() => {
      const button = document.getElementById("move-stand");
      button.removeAttribute("aria-disabled");
      document.dispatchEvent(new CustomEvent("table:changed", { detail: {} }));
      return button.ariaDisabled;
    }""")

    assert is_held == "true"

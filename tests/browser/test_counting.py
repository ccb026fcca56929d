import re

import pytest
from playwright.sync_api import expect

from blackjack_app.models import DrillAnswer, ShoeTest
from blackjack_app.strategy.services import calculations
from tests.support.chromium import DESKTOP, PHONE, SIDEWAYS

# Notes the ranks that show, each time that changes.
WATCH = """() => {
  window.seen = [];
  new MutationObserver(() => {
    const ranks = [...document.querySelectorAll(".flash:not([hidden]) svg > :first-child text")];
    if (ranks.length) seen.push(ranks.map((rank) => rank.textContent));
  }).observe(document.querySelector(".flashes"), { subtree: true, attributeFilter: ["hidden"] });
}"""


def hi_lo(ranks):
    return sum((rank in "23456") - (rank in ("10", "J", "Q", "K", "A")) for rank in ranks)


@pytest.fixture
def moving(open_tab):
    return open_tab(reduced_motion="no-preference", has_touch=True)


def answer(tab, count):
    tab.page.fill(".count", str(count))
    tab.swap(lambda: tab.page.click("#check"))


@pytest.mark.slow
def test_cards_flash_in_turn_and_vanish_before_the_count_is_taken(moving):
    page = moving.go("/practice/flash/?show=pairs&pace=fast").page
    start = int(page.inner_text("#start").replace("−", "-"))
    expect(page.locator(".at-once")).to_be_hidden()
    page.evaluate(WATCH)

    page.tap("#start-cards")
    expect(page.locator("#check")).to_be_disabled()
    expect(page.locator(".count")).to_be_focused()

    seen = page.evaluate("seen")
    assert [len(flash) for flash in seen] == [2] * 8
    expect(page.locator(".card:visible")).to_have_count(0)
    answer(moving, start + sum(map(hi_lo, seen)))
    expect(page.locator("#drill")).to_have_attribute("data-result", "right")
    moving.swap(lambda: page.keyboard.press("Enter"))
    expect(page.locator(".flashes")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"java_script_enabled": False, "reduced_motion": "no-preference"}])
def test_without_motion_or_a_script_the_cards_lie_still(open_tab, options):
    tab = open_tab(**options)
    tab.page.goto(f"{tab.site}/practice/flash/")

    expect(tab.page.locator(".at-once .sign:visible")).to_have_count(16)
    expect(tab.page.locator("#check")).to_be_enabled()


@pytest.mark.slow
def test_a_deck_is_tapped_through_against_the_clock_and_a_typo_keeps_the_time(moving):
    page = moving.go("/practice/deck/?show=pairs").page
    page.evaluate(WATCH)
    # Keys first: Chromium can lose a Space that comes just after a tap.
    page.press("#start-cards", "Space")
    for turn in range(25):
        expect(page.locator(".flash").nth(turn)).to_be_visible()
        page.tap("#next-card") if turn >= 12 else page.keyboard.press("Space")
    expect(page.locator("#ask")).to_be_visible()
    count, timed = sum(map(hi_lo, page.evaluate("seen"))), page.input_value("[name=milliseconds]")

    answer(moving, "two")
    expect(page.locator("#ask")).to_be_visible()
    answer(moving, count)

    assert DrillAnswer.objects.values_list("is_right", "milliseconds").get() == (True, int(timed))


@pytest.mark.slow
def test_a_refused_spread_shows_only_the_error_of_what_is_typed_now(tab):
    page = tab.go("/practice/test-out/").page
    page.fill("#id_spread", "banana")
    expect(tab.follow("#start").page.locator(".error")).to_contain_text("banana")

    page.fill("#id_spread", "kiwi")
    expect(page.locator(".error")).to_have_text([re.compile("kiwi")])
    page.fill("#id_spread", "1-8")
    expect(page.locator(".error, [aria-invalid]")).to_have_count(0)


@pytest.mark.slow
def test_a_test_out_deals_before_it_takes_a_move_and_ends_in_its_report(moving):
    calculations.solve_removal_effects()  # The last click would wait for these.
    page = moving.go("/practice/test-out/?decks=1&pace=slow&bots=2").page
    page.fill("#id_spread", "1-4")
    expect(page.locator(".spread-steps dd").last).to_have_text("4")
    moving.follow("#start")
    ShoeTest.objects.update(secret="01" * 32)

    moving.swap(lambda: page.tap("[name=units]"))
    page.wait_for_selector(".controls[inert]", state="attached")
    assert page.evaluate("getComputedStyle(document.querySelector('.own .card:last-child')).opacity") == "0"
    step = page.input_value("[name=step]")
    page.keyboard.press("s")
    assert len(ShoeTest.objects.get().actions) == int(step)

    while page.locator("[name=step]").count():
        page.wait_for_function("() => !document.querySelector('.in-play') || document.getAnimations().length")
        moving.settled()
        step = page.input_value("[name=step]")
        if page.locator("[data-finished]").count():
            expect(page.locator(".in-play")).to_be_hidden()
        if page.locator(".count").count():
            page.fill(".count", "0")
        page.locator("#check, #move-stand, #move-decline, [name=units]").first.click()
        page.wait_for_selector(f"[name=step]:not([value='{step}']), .outcome", state="attached")

    expect(page.locator("#counts")).to_be_visible()
    assert moving.violations() == []


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en", "ko"])
def test_the_counting_pages_fit_and_are_accessible(open_tab, locale):
    tab = open_tab(locale=locale, reduced_motion="no-preference")
    drills = ["/practice/flash/", "/practice/tray/?decks=8", "/practice/tray-count/", "/practice/indices/"]
    for path in [*drills, "/counting/", "/counting/indices/", "/strategy/?system=ko&cell=hard-15-10"]:
        tab.go(path)
        assert (tab.violations() if locale == "en" else []) == [], path
        for viewport in (SIDEWAYS, DESKTOP, PHONE):
            tab.page.set_viewport_size(viewport)
            assert tab.page.evaluate("document.documentElement.scrollWidth") == viewport["width"], path
            if path in drills:
                expect(tab.page.locator("#dock .button").last).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/counting/indices/?", "/counting/indices/?plays=all&", "/strategy/?"])
def test_the_indices_print_on_one_page(tab, path):
    tab.go(f"{path}system=hi-opt-2")

    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", tab.page.pdf(format=paper))) == 1

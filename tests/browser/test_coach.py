import pytest
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP


def test_a_hint_is_taken_and_a_mistake_is_found_in_the_review_and_met_again_in_a_drill(tab):
    tab.sit_solo().deal("5 T 4 T 3").swap(lambda: tab.page.click("#hint"))
    expect(tab.page.locator("#move-hit")).to_contain_text("best")

    tab.move("hit", "stand")
    expect(tab.page.locator(".advice")).to_contain_text("12 vs 10: Hit was best. Hit hard 12 against")

    tab.go("/history/").follow(".history a")
    expect(tab.page.locator("#step-1 .tag")).to_have_text("hinted")
    expect(tab.page.locator("#step-2 .mistake")).to_contain_text("Hit was best.")

    expect(tab.go("/practice/").page.locator("#drill")).to_have_attribute("data-cell", "hard-12-10")
    expect(tab.move("hit").page.locator("#drill")).to_have_attribute("data-result", "right")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"locale": "ko"}, {"viewport": DESKTOP}])
def test_the_plots_are_drawn_and_can_be_read(open_tab, options):
    tab = open_tab(**options).sit_solo().deal("T T T 9").move("stand").deal("T T T 9 T").move("hit")

    plots = tab.go("/stats/").page.locator(".plot-frame")

    assert plots.count() == 3
    assert all(plot.locator(".line").bounding_box()["width"] > 200 for plot in plots.all())
    tab.page.locator(".plot summary").nth(1).click()
    expect(tab.page.locator("details[open] tbody tr").nth(1)).to_contain_text("1,010,000")
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert tab.violations() == []
    expect(tab.follow(".costly a").page.locator("#drill")).to_have_attribute("data-cell", "pair-10-10")


@pytest.mark.slow
def test_back_from_a_review_gives_the_filtered_history_whole(tab):
    tab.sit_solo().deal("T T T 9").move("stand").sit_solo("duel").move("deal", "stand")
    tab.go("/history/").page.click("main summary")
    tab.page.select_option("[name=game]", "duel")
    assert tab.follow(".filters button").violations() == []

    tab.follow(".history a").page.go_back()

    expect(tab.page.locator(".history li")).to_have_count(1)
    expect(tab.page.locator("header.top")).to_be_visible()

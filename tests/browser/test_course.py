import pytest

from blackjack_app import odds
from blackjack_app.domain.rules import CASINO
from tests.support.chromium import DESKTOP

SMALL_PHONE = {"width": 375, "height": 553}
SIDEWAYS = {"width": 667, "height": 375}
# What the felt would cut, and the controls that are too low, cut or out of sight.
MISFITS = """() => {
  const box = (node) => node.getBoundingClientRect();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const felt = document.querySelector(".felt, .slate");
  const isCut = (n) => box(n).top < box(felt).top || box(n).bottom > box(felt).bottom
    || box(n).left < 0 || box(n).right > box(felt).right;
  const isCramped = (n) => box(n).height < 44 || n.scrollWidth > n.clientWidth
    || box(n).bottom > innerHeight;
  return [
    ...all(".felt :is(.card, .marks, .verdict-card, .ask), .slate > *").filter(isCut),
    ...all("#dock .button").filter(isCramped),
  ].map((node) => node.textContent.trim().slice(0, 60));
}"""


def press(tab, selector):
    tab.swap(lambda: tab.page.locator(selector).first.press("Enter"), "#drill")


def has(tab, selector):
    return tab.page.locator(selector).count() > 0


def read_lesson(tab, look):
    while look() or not has(tab, "#start"):
        press(tab, ".hinted" if has(tab, ".hinted") else "#next, [name=move]:enabled")


def chart_move(tab):
    (cell,) = tab.values("#drill", "data-cell")
    return odds.best_of(odds.cell_values(CASINO, odds.parse_cell(cell)))


@pytest.mark.slow_after_first
@pytest.mark.parametrize(("viewport", "locale"), [(SMALL_PHONE, "en"), (SIDEWAYS, "ko")])
def test_a_new_guest_passes_the_first_lesson(open_tab, viewport, locale):
    tab = open_tab(viewport=viewport, locale=locale).go("/learn/").follow("#next-step")
    answers = {
        "en": ["Beat the dealer", "17", "15", "Hit", "I lose"],
        "ko": ["딜러 이기기", "17", "15", "히트", "잃는다"],
    }

    def look():
        assert tab.page.evaluate(MISFITS) == []

    read_lesson(tab, look)
    assert (tab.outcomes, tab.violations()) == (["win"], [])
    assert tab.page.text_content("#announcer").strip()
    tab.follow("#start")
    for answer in answers[locale]:
        look()
        press(tab, f"[name=choice]:has-text('{answer}')")
        look()
        press(tab, "#next")

    assert (tab.values(".outcome", "data-passed"), tab.violations()) == (["true"], [])
    assert tab.go("/learn/").values("[data-passed]", "data-lesson") == ["first-hand"]
    assert tab.values("#next-step", "href") == ["/learn/dealer/?game=casino"]


@pytest.mark.slow
def test_a_reload_keeps_the_place_in_a_guided_hand(tab):
    press(tab.go("/learn/first-hand/?step=7"), "#move-hit")

    tab.page.reload()

    assert tab.page.inner_text(".hand .total") == "10"


@pytest.mark.slow
@pytest.mark.parametrize("has_script", [True, False])
def test_a_new_guest_plays_the_days_hands_and_joins_the_board(open_tab, has_script):
    tab = open_tab(viewport=SMALL_PHONE, java_script_enabled=has_script).go("/daily/")
    for _ in range(9):
        if has_script:
            assert tab.page.evaluate(MISFITS) == []
            press(tab, f"#move-{chart_move(tab)}")
        else:
            tab.follow(f"#move-{chart_move(tab)}")
    with tab.page.expect_navigation():
        tab.page.press(f"#move-{chart_move(tab)}", "Enter")

    assert tab.values("[data-score]", "data-score") == ["0"]
    assert tab.follow("[name=listed]").page.inner_text(".board tbody th").startswith("Guest")
    assert not has_script or tab.violations() == []


@pytest.mark.slow
@pytest.mark.parametrize(("viewport", "locale"), [(SMALL_PHONE, "ko"), (DESKTOP, "en")])
def test_axe_finds_nothing_and_no_page_is_too_wide(open_tab, viewport, locale):
    tab = open_tab(viewport=viewport, locale=locale).go("/practice/?cell=hard-5-2").move("stand")

    for path in ("/learn/", "/learn/hard-totals/?step=4", "/learn/hard-totals/?step=6", "/daily/"):
        assert tab.go(path).violations() == [], path
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path

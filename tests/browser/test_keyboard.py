"""Every page on a phone-sized screen in Korean, without a mouse."""

import pytest

pytestmark = pytest.mark.slow

PAGES = [
    "/",
    "/tables/new/",
    "/tables/new/?mode=live",
    "/history/",
    "/stats/",
    "/strategy/",
    "/odds/?hand=T+6&up=T",
    "/practice/",
    "/practice/running-count/",
    "/practice/true-count/",
    "/accounts/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/close/",
]
FOCUS = """() => {
  const node = document.activeElement;
  if (node === document.body) return null;
  // A hidden radio button shows its focus on its label.
  const shown = [node, node.nextElementSibling, node.closest("label")].filter(Boolean);
  const ringed = shown.find((each) => getComputedStyle(each).outlineStyle !== "none");
  const box = ringed?.getClientRects()[0];
  const top = box && document.elementFromPoint(box.x + box.width / 2, Math.max(box.y, 0) + 4);
  const isSeen = Boolean(top) && (ringed.contains(top) || top.contains(ringed) || shown.includes(top));
  return { isSeen, html: node.outerHTML.slice(0, 90) };
}"""


def unseen_stops(tab):
    """Tab through the page, and list the stops whose focus has no ring, or is off screen or covered."""
    stops = []
    for _ in range(200):
        tab.page.keyboard.press("Tab")
        if (stop := tab.page.evaluate(FOCUS)) is None:
            assert stops
            return [each["html"] for each in stops if not each["isSeen"]]
        stops.append(stop)
    raise AssertionError("The focus is trapped.")


def enter_on(tab, selector):
    for _ in range(100):
        if tab.page.evaluate("selector => document.activeElement.matches(selector)", selector):
            with tab.page.expect_navigation():
                tab.page.keyboard.press("Enter")
            return
        tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}.")


def test_a_round_is_played_and_every_page_shows_where_the_focus_is(open_tab):
    tab = open_tab(locale="ko").go("/")
    enter_on(tab, "[name=game][value=casino]")
    table = f"/tables/{tab.code}/"
    tab.stack("5 T 6 9 2")
    for key in ("Enter", "h", "s"):
        tab.swap(lambda key=key: tab.page.keyboard.press(key))
    assert tab.outcomes == ["lose"]
    enter_on(tab, ".recent a")
    review = tab.page.url.removeprefix(tab.site)

    found = {path: unseen_stops(tab.go(path)) for path in (table, review, *PAGES)}

    assert {path: stops for path, stops in found.items() if stops} == {}

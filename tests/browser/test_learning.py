import re

import pytest

from tests.support.chromium import DESKTOP, PHONE

IS_TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def press(tab, key):
    tab.swap(lambda: tab.page.keyboard.press(key), "#drill")
    return tab


def open_cell(tab, cell):
    tab.page.click(f"#{cell}")
    tab.page.wait_for_selector(".sheet")


@pytest.mark.slow
@pytest.mark.parametrize(("viewport", "locale"), [(PHONE, "ko"), (DESKTOP, "en")])
def test_axe_finds_nothing_and_each_page_fits(open_tab, viewport, locale):
    tab = open_tab(viewport=viewport, locale=locale)
    steps = [
        lambda: open_cell(tab.go("/strategy/"), "soft-18-3"),
        lambda: tab.go("/strategy/?game=duel"),
        lambda: tab.go("/odds/?decks=9"),
        lambda: tab.go("/odds/?hand=2222222222&up=A&unseen=2,2,2,2,2,2,2,2,2,2"),
        lambda: tab.go("/practice/?cell=pair-8-10"),
        lambda: press(tab, "s"),
        lambda: press(tab.go("/practice/running-count/"), "Enter"),
        lambda: tab.go("/practice/true-count/"),
    ]
    for step in steps:
        step()
        assert (tab.violations(), tab.page.evaluate(IS_TOO_WIDE)) == ([], False), tab.page.url


@pytest.mark.slow_after_first
@pytest.mark.parametrize("query", ["", "?charlie=5"])
def test_the_chart_by_keyboard(tab, query):
    tab.go(f"/strategy/{query}").page.focus("#hard-15-9")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        tab.page.keyboard.press(key)

    assert tab.page.inner_text("#cell-title") == "Hard 16 vs 10"
    tab.page.wait_for_selector(".sheet:focus")
    cell, sheet = (tab.page.locator(each).bounding_box() for each in ("#hard-16-10", ".sheet"))
    assert 0 < cell["y"] <= sheet["y"] - cell["height"]
    tab.page.keyboard.press("Escape")
    assert (tab.values(":focus", "id"), tab.page.locator(".sheet").count()) == (["hard-16-10"], 0)


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en", "ko"])
@pytest.mark.parametrize("charlie", ["", "&charlie=5"])
def test_the_longest_chart_prints_on_one_page(open_tab, locale, charlie):
    tab = open_tab(locale=locale).go(
        f"/strategy/?hit_soft_17=true&resplit_aces=true&cell=hard-16-10{charlie}"
    )

    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format=paper))) == 1


@pytest.mark.slow
def test_the_edge_arrives_in_the_lobby(tab):
    tab.go("/").page.wait_for_selector(".hero .edge:text-is('House edge 0.33%')")


def test_the_calculator_answers_in_place_and_keeps_its_address(tab):
    tab.go("/odds/")
    for pick in ("hand:A", "up:9", "hand:7"):
        tab.page.click(f"[value='{pick}']")

    tab.page.wait_for_url("**/odds/?game=casino&hand=A+7&up=9")
    assert tab.page.inner_text(".headline") == "Best move: Hit."
    tab.page.fill("[name=hand]", "K Q 5")
    assert "bust at 25" in tab.page.inner_text("#answer [role=alert]")


@pytest.mark.slow
def test_a_pick_replaces_a_request_that_is_still_unanswered(tab):
    tab.go("/odds/").page.route(lambda url: "up=&" in url, lambda _route: None)
    with tab.page.expect_request("**/odds/?*"):
        tab.page.click("[value='hand:A']")

    with tab.page.expect_event("requestfailed"):
        tab.page.click("[value='up:9']")
    tab.page.click("[value='hand:7']")

    tab.page.wait_for_url("**/odds/?game=casino&hand=A+7&up=9")
    assert tab.problems == []


@pytest.mark.slow
def test_an_aborted_move_still_fails_a_test(tab):
    tab.go("/practice/?cell=pair-8-6").page.route("**/practice/**", lambda _route: None)
    tab.page.evaluate("addEventListener('htmx:beforeSend', ({ detail }) => window.sent = detail.xhr)")
    tab.page.click("#move-split")

    with tab.page.expect_console_message(lambda message: "was aborted" in message.text):
        tab.page.evaluate("sent.abort()")

    assert tab.problems.pop().startswith("POST /practice/")


def test_drills_by_keyboard(tab):
    press(tab.go("/practice/?cell=pair-8-6"), "p")
    assert (tab.values("#drill", "data-result"), tab.page.inner_text("#streak")) == (["right"], "1")
    assert tab.page.text_content("#announcer").strip().startswith("Split was the best move.")
    assert tab.page.evaluate("document.querySelector('.stage').getBoundingClientRect().bottom <= innerHeight")
    assert press(tab, "Enter").moves

    tab.go("/practice/running-count/")
    for _ in range(2):
        tab.page.wait_for_selector(".count:focus")
        tab.page.keyboard.type("-50")
        assert press(tab, "Enter").values("#drill", "data-result") == ["wrong"]
        press(tab, "Enter")


@pytest.mark.slow
def test_an_answer_that_the_network_lost_can_be_sent_again(tab):
    tab.go("/practice/?cell=pair-8-6").page.context.set_offline(True)
    tab.page.click("#move-split")
    tab.page.wait_for_selector("#offline")
    tab.page.context.set_offline(False)

    tab.swap(lambda: tab.page.click("#offline button"), "#drill")

    assert tab.page.inner_text("[data-kind=pair] td") == "1/1"


@pytest.mark.slow
def test_from_a_cell_to_its_drill_without_javascript(open_tab):
    tab = open_tab(java_script_enabled=False).go("/strategy/").follow("#hard-11-6")

    tab.follow("text=Drill it").follow("#move-double")

    assert tab.values("#drill", "data-result") == ["right"]
    assert tab.follow("#next").moves


@pytest.mark.slow
def test_the_narrowest_desktop_header_has_room_for_another_link(open_tab):
    tab = open_tab(viewport={"width": 960, "height": 700}).sit_solo()

    places, tool = (tab.page.locator(each).bounding_box() for each in (".places", "#settings"))

    assert tool["x"] - places["x"] - places["width"] >= 100
    assert not tab.page.evaluate(IS_TOO_WIDE)


@pytest.mark.slow
def test_a_typed_hand_outlasts_a_change_of_rules(tab):
    tab.go("/odds/?up=T").page.fill("[name=hand]", "T6")
    tab.page.wait_for_url("**hand=T6*")

    tab.follow("#change-rules").follow("[value=double-deck]")

    assert "Double deck" in tab.page.inner_text("#rules-label")
    assert tab.page.input_value("[name=hand]") == "T6"


@pytest.mark.slow
def test_the_charts_address_and_the_language_switch_follow_the_open_cell(open_tab):
    tab = open_tab(viewport=DESKTOP).go("/strategy/")
    open_cell(tab, "soft-18-3")
    tab.page.wait_for_url("**/strategy/?game=casino&cell=soft-18-3")

    assert tab.follow("[name=language]").values(".chart [aria-current]", "id") == ["soft-18-3"]

    tab.page.click("#cell .close")
    tab.page.wait_for_url("**/strategy/?game=casino")


@pytest.mark.slow
def test_a_typed_total_leads_to_its_cell_and_back_returns(tab):
    tab.go("/odds/").page.fill("[name=hand]", "hard 16 against a 10")
    tab.page.wait_for_selector("#to-chart")

    assert tab.follow("#calculate").page.inner_text("#cell-title") == "Hard 16 vs 10"
    tab.page.go_back()
    assert "/odds/" in tab.page.url

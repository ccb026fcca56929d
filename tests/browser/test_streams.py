"""What a live table's stream brings, and what happens where none can be had."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.chromium import Tab
from tests.support.processes import serving

pytestmark = pytest.mark.slow
FETCH = re.compile(r"\?version=")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The real server: the test server holds no stream open."""
    with serving(tmp_path_factory.mktemp("site")) as server:
        yield server.url


@pytest.fixture
def host(open_tab, site):
    return open_tab(site).go("/tables/new/?mode=live").follow("main button.wide")


@contextmanager
def without_fetches(tab):
    tab.page.route(FETCH, lambda route: route.abort())
    yield
    tab.page.unroute(FETCH)


def test_a_stream_that_a_proxy_holds_back_gives_way_to_polling(open_tab, site, host):
    watcher, held = open_tab(site), []
    watcher.page.route("**/events/*", lambda route: held.append(route))
    watcher.go(f"/tables/{host.code}/")

    host.move("deal")

    expect(watcher.page.locator("[data-card]").first).to_be_visible()
    expect(watcher.page.locator("#reconnecting")).to_be_hidden()
    held[0].abort()


def test_eight_visible_tabs_all_load_and_follow_the_table(site, host):
    tabs = [Tab(host.page.context.new_page(), site).go(f"/tables/{host.code}/") for _ in range(7)]
    assert not any(tab.page.evaluate("document.hidden") for tab in tabs)

    tabs[-1].move("deal")

    for tab in (host, *tabs):
        expect(tab.page.locator("[data-card]").first).to_be_visible()
    assert [problem for tab in tabs for problem in tab.problems] == []


def three_seated(tabs):
    host, second, third = tabs
    host.open_table(mode="live", turn_seconds=120)
    for friend in (second, third):
        friend.go(f"/tables/{host.code}/").move("sit")
    # The stream must have seen the table once since the page took its seat.
    third.go(f"/tables/{host.code}/")
    second.page.click(".react summary")
    second.page.click("#reactions button")
    for tab in tabs:
        expect(tab.page.locator(".reaction")).to_be_visible()


def test_a_third_seat_sees_a_bet_and_a_hit_without_fetching_them(open_tab, site):
    host, second, third = tabs = [open_tab(site) for _ in range(3)]
    cards, has_turns = ".seat:first-child [data-card]", False
    # This server's shoe cannot be stacked. Both seats before the third must have a move to make.
    while not has_turns:
        three_seated(tabs)
        with without_fetches(third):
            host.move("deal")
            expect(third.page.locator(".seat .ready")).to_have_count(1)
        second.move("deal")
        third.move("deal")
        expect(host.page.locator(cards)).to_have_count(2)
        has_turns = "hit" in host.moves and not host.values(".seat:nth-child(2) [data-card^=A]", "data-card")

    with without_fetches(third):
        host.move("hit")
        expect(third.page.locator(cards)).to_have_count(3)

    assert third.values(cards, "data-card") == host.values(cards, "data-card")

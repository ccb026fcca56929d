"""What a live table's stream brings, and what happens where none can be had."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.chromium import Tab
from tests.support.processes import serving

pytestmark = pytest.mark.slow
FETCH = re.compile(r"\?version=")
NOTE_CHANGES = """window.cardsPushed = new Promise((resolve) => {
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      this.addEventListener("change", ({ data }) => data.includes("data-card") && resolve());
    }
  };
})"""
POLL = """() => {
  window.cardsAfterPoll = new Promise((resolve) => document.addEventListener("htmx:beforeSend", (event) =>
    event.detail.xhr.addEventListener("loadend", () =>
      resolve(document.querySelectorAll("[data-card]").length))));
  document.dispatchEvent(new Event("visibilitychange"));
}"""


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


def test_a_seat_plays_a_whole_round_without_fetching(open_tab, site, host):
    friend = open_tab(site).go(f"/tables/{host.code}/").move("sit")
    with friend.page.expect_response("**/events/*"):
        friend.page.reload()

    with without_fetches(friend.settled()):
        friend.move("deal")
        host.move("deal")
        while not host.page.locator("[data-betting]").count():
            for tab in (host, friend):
                tab.move(*tab.moves & {"stand", "decline"})
        expect(friend.page.locator("#move-deal")).to_be_enabled()
        shown = (friend.cards, friend.outcomes, friend.balance)

    assert shown == (friend.go(f"/tables/{host.code}/").cards, friend.outcomes, friend.balance)


def test_the_same_reaction_again_is_pushed(open_tab, site, host):
    watcher = open_tab(site)
    with watcher.page.expect_response("**/events/*"):
        watcher.go(f"/tables/{host.code}/")

    with without_fetches(watcher):
        for _ in range(2):
            host.page.click(".react summary")
            host.page.locator("#reactions button").first.press("Enter")
            expect(watcher.page.locator("[data-reaction]")).to_have_count(1)
            expect(watcher.page.locator("[data-reaction]")).to_have_count(0)


def test_a_change_that_comes_during_a_poll_shows_when_the_poll_has_no_news(open_tab, site, host):
    watcher, held = open_tab(site), []
    watcher.page.add_init_script(NOTE_CHANGES)
    with watcher.page.expect_response("**/events/*"):
        watcher.go(f"/tables/{host.code}/")
    watcher.page.route(FETCH, lambda route: held.append(route))
    with watcher.page.expect_request(FETCH):
        watcher.page.evaluate(POLL)

    host.move("deal")
    watcher.page.evaluate("cardsPushed")
    held[0].fulfill(status=204)

    assert watcher.page.evaluate("cardsAfterPoll")

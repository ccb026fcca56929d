import pytest
from playwright.sync_api import expect

from tests.support.processes import serving

pytestmark = [pytest.mark.browser, pytest.mark.postgres]


def test_a_move_in_an_outage_offers_a_retry_and_the_watcher_catches_up_alone(open_tab, tmp_path, postgres):
    with serving(tmp_path, DATABASE_URL=postgres.new_site()) as server:
        host = open_tab(server.url).go("/tables/new/?mode=live").follow("main button.wide")
        watcher = open_tab(server.url).go(f"/tables/{host.code}/")
        with postgres.away():
            host.page.click("[name=move][value=deal]")
            expect(host.page.locator("#offline")).to_be_visible()
            expect(host.page.locator("#offline")).to_contain_text("database is away")
            # As when a phone wakes: the stream is opened again, and refused.
            watcher.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            expect(watcher.page.locator("#reconnecting")).to_be_visible()

        host.swap(lambda: host.page.click("#offline button"))

        assert host.cards
        expect(watcher.page.locator("[data-card]")).to_have_count(len(host.cards))
        expect(watcher.page.locator("#reconnecting")).to_be_hidden()
        expect(host.page.locator("#offline")).to_be_hidden()

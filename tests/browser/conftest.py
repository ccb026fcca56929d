import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import FLAGS, PHONE, Tab, find_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    """Not for the session, since no `asyncio.run` works beside Playwright's event loop."""
    path = find_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def open_tab(chromium, live_server, transactional_db):
    """Opens browsers that share nothing. A script error or a policy violation in any fails the test."""
    tabs = []

    def open_one(site=None, **options):
        context = chromium.new_context(
            **{"viewport": PHONE, "locale": "en", "reduced_motion": "reduce", **options}
        )
        context.set_default_timeout(20_000)
        tabs.append(Tab(context.new_page(), site or live_server.url))
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()

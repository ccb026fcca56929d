"""A page that only reads stays where it is without a network, and carries on afterwards."""

import pytest
from playwright.sync_api import expect

from tests.support.simulations import store


@pytest.mark.slow_after_first
@pytest.mark.parametrize(
    ("path", "act", "address"),
    [
        ("/learn/dealer/", lambda page: page.click("#next"), "step=2"),
        ("/lab/", lambda page: page.fill("[name=spread]", "1-8"), "spread=1-8"),
        ("/odds/", lambda page: page.fill("[name=hand]", "16 v 10"), "hand=16+v+10"),
        ("/strategy/", lambda page: page.click("#hard-16-10"), "cell=hard-16-10"),
    ],
    ids=["lesson", "lab", "calculator", "chart"],
)
def test_what_got_no_answer_says_so_and_can_be_tried_again(tab, path, act, address):
    store()
    page = tab.go(path).page
    page.context.set_offline(True)

    act(page)
    expect(page.locator("#offline")).to_be_in_viewport()
    expect(page.locator("#verdict")).to_be_hidden()
    page.context.set_offline(False)
    page.click("#offline button")

    page.wait_for_url(lambda url: address in url)
    expect(page.locator("#offline")).to_be_hidden()

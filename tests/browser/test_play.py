import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from blackjack_app.models import Decision, User, Wager
from tests.support.chromium import DESKTOP, Tab
from tests.support.processes import casino, serving
from tests.support.stacking import seed_for
from tests.support.visitor import PASSWORD

# A value with a variable keeps its spelling, so spaces that mean nothing there are dropped.
RULES_OF = r"""(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const tidy = (rule) => rule.cssText.replace(/\s+/g, " ").replace(/([(,]) | (?=\))/g, "$1");
  return [...sheet.cssRules].map(tidy);
}"""


@pytest.mark.slow_after_first
@pytest.mark.parametrize(
    ("game", "values", "balance"),
    [("casino", "5 T 4 7 T", 1_010_000), ("party", "5 4 T 7 T", 1_010_000), ("duel", "5 4 T 7 T", 1_000_000)],
)
def test_each_game_is_played_without_a_page_load(tab, game, values, balance):
    tab.sit_solo(game).page.evaluate("window.samePage = true")

    tab.deal(values).move("hit", "stand")

    assert (tab.outcomes, tab.balance, len(tab.cards)) == (["win"], balance, 5)
    assert tab.page.evaluate("window.samePage")


def test_a_guest_plays_signs_up_and_is_found_in_admin(open_tab):
    cards = open_tab().sit_solo().deal("T T T 9").move("stand").sign_up("하늘").sit_solo().cards
    User.objects.create_superuser("boss", password=PASSWORD)
    boss = (
        open_tab(viewport=DESKTOP)
        .go("/admin/blackjack_app/round/?q=하늘")
        .submit(username="BOSS", password=PASSWORD)
    )

    expect(boss.page.locator(".field-profits")).to_have_text("+₩10,000")
    assert boss.follow(".field-time a").cards == cards


def test_a_round_is_played_without_javascript(open_tab):
    tab = open_tab(java_script_enabled=False).sit_solo()
    expect(tab.page.locator(".chips")).to_be_hidden()
    tab.page.click(".seal summary")
    tab.page.fill("#seed", seed_for(tab.code, "T T T 9"))
    tab.page.fill("[name=bet]", "2만")
    with tab.page.expect_navigation():
        tab.page.press("[name=bet]", "Enter")

    tab.follow("[value=stand]")

    assert (tab.outcomes, tab.balance) == (["win"], 1_020_000)


def test_a_reload_and_back_return_to_the_same_hand(tab):
    cards = tab.sit_solo().deal("2 6 3 T 2").move("hit").cards

    tab.page.reload()
    assert tab.cards == cards
    tab.follow(".brand").page.go_back()
    expect(tab.page.locator("[data-card]")).to_have_count(len(cards))
    assert tab.cards == cards


@pytest.mark.slow
def test_a_killed_server_is_reported_and_the_retry_plays_the_same_hand(open_tab, tmp_path):
    with serving(tmp_path) as first:
        tab = open_tab(first.url).sit_solo("duel").move("deal")
        cards = tab.cards
    tab.page.click("[value=stand]")
    expect(tab.page.locator("#offline")).to_be_visible()

    with serving(tmp_path, "--port", first.port):
        tab.swap(lambda: tab.page.click("#offline button"))

    assert (tab.cards[-2:], len(tab.outcomes)) == (cards, 1)
    expect(tab.page.locator("#offline")).to_be_hidden()


@pytest.mark.slow
def test_a_retry_after_a_lost_answer_does_not_hit_twice(tab):
    tab.sit_solo().deal("2 6 3 T 2")
    tab.page.route("**/tables/*/", lambda route: (route.fetch(), route.abort()), times=1)
    tab.page.click("[value=hit]")

    tab.swap(lambda: tab.page.click("#offline button"))

    assert (len(tab.cards), Decision.objects.count()) == (4, 1)


@pytest.mark.slow
def test_an_old_tab_gets_a_notice_after_logging_out_in_another(tab):
    tab.sign_up("ara").sit_solo().deal("T 6 9")
    Tab(tab.page.context.new_page(), tab.site).go("/accounts/").follow("[action*=logout] button")

    tab.follow("[value=hit]")

    expect(tab.page.locator(".notice")).to_contain_text("logged in or out")


@pytest.mark.slow
def test_each_bet_brings_a_fresh_seed_that_the_browser_remembers_with_the_hash(tab):
    tab.sit_solo("duel").move("deal", "stand", "deal", "stand")

    cached_state = [
        (each["seed"], each["commitment"]) for each in json.loads(tab.page.evaluate("localStorage.sealed"))
    ]

    assert cached_state == list(Wager.objects.order_by("id").values_list("seed", "round__commitment"))
    assert len({seed for seed, _ in cached_state if re.fullmatch("[0-9a-f]{32}", seed)}) == 2


@pytest.mark.slow
def test_a_first_visit_up_to_the_first_card_is_at_most_60_kb(open_tab, tmp_path):
    with serving(tmp_path) as server:
        tab, sizes = open_tab(server.url), []
        network = tab.page.context.new_cdp_session(tab.page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))

        # A blackjack ends the round at once, which is the longest answer that a deal can get.
        code = tab.sit_solo().code
        stack = f"from tests.support.stacking import seed_for; print(seed_for('{code}', 'A 9 T'))"
        tab.type_seed(casino(tmp_path, "shell", "--no-imports", "-c", stack)[1].strip())
        tab.move("deal").page.wait_for_load_state("networkidle")

    print(f"{sum(sizes)} bytes in {len(sizes)} responses")
    assert tab.outcomes == ["blackjack"]
    assert 20_000 < sum(sizes) <= 60_000


@pytest.mark.slow
def test_minified_styles_and_scripts_mean_what_their_sources_do(open_tab, tmp_path, settings):
    static = Path(__file__).parents[2] / "static"
    with serving(tmp_path) as server:
        page = open_tab(server.url).go("/").page
        singles = {source.stem: [source.stem] for source in static.glob("css/*.css")}
        for name, parts in (singles | settings.STYLE_BUNDLES).items():
            served = page.request.get(f"{server.url}/static/css/{name}.css").text()
            whole = "".join((static / f"css/{part}.css").read_text("utf-8") for part in parts)
            assert len(served) < len(whole)
            assert page.evaluate(RULES_OF, served) == page.evaluate(RULES_OF, whole)
        for source in static.glob("js/*.js"):
            served = page.request.get(f"{server.url}/static/js/{source.name}").text()
            assert all(
                text in served
                for text in re.findall("`.*?`", re.sub(r"(?m)^ *//.*", "", source.read_text("utf-8")))
            )

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from blackjack_app.accounts.services import moderation
from blackjack_app.models import Decision, GameSession, Player
from tests.support.chromium import DESKTOP
from tests.support.processes import serving
from tests.support.vectors import SECRET
from tests.support.visitor import Visitor


def host_table(tab, game="casino", seconds=120):
    tab.go("/tables/new/?mode=live").page.fill("[name=turn_seconds]", str(seconds))
    tab.page.check(f"[name=game][value={game}]")
    return tab.follow("main button.wide")


def join(tab, host, name):
    tab.go(f"/tables/{host.code}/").page.fill("#sit-name", name)
    return tab.move("sit")


def test_three_browsers_bet_take_turns_time_out_reload_and_watch(open_tab):
    ara = host_table(open_tab())
    bom = join(open_tab(viewport=DESKTOP), ara, "bom")
    watcher = open_tab(locale="ko").go(f"/tables/{ara.code}/")
    for tab in (ara, bom):
        tab.deal("T T T T 9 8")

    expect(watcher.page.locator("[data-card]")).to_have_count(5)
    expect(ara.page).to_have_title("● Your turn · Casino · Blackjack")
    expect(bom.page.locator("#prompt")).to_have_text("Waiting for the others.")
    assert [tab.violations() for tab in (ara, bom, watcher)] == [[], [], []]

    ara.move("stand")
    expect(bom.page.locator("#move-stand")).to_be_enabled()
    bom.page.reload()
    assert bom.cards == watcher.cards
    GameSession.objects.update(deadline=timezone.now() + timedelta(seconds=3), version=F("version") + 1)

    for tab in (ara, bom, watcher):
        expect(tab.page.locator("[data-outcome=win]")).to_have_count(2)
    assert Decision.objects.latest("step").source == "timeout"
    assert (ara.balance, bom.balance) == (1_010_000, 1_010_000)


@pytest.mark.slow
def test_a_bet_being_typed_is_not_disturbed(open_tab):
    ara = host_table(open_tab())
    ara.page.fill("[name=bet]", "")
    ara.page.keyboard.type("12,3")
    field = ara.page.query_selector("[name=bet]")

    bom = join(open_tab(), ara, "bom").move("deal")
    bom.page.click(".react summary")
    bom.page.click("#reactions button")
    expect(ara.page.locator(".ready, .reaction")).to_have_count(2)
    ara.page.keyboard.type("45")

    assert (field.is_visible(), field.input_value()) == (True, "12,345")


def test_a_name_that_is_typed_while_the_cards_come_is_no_move(open_tab):
    ara = host_table(open_tab())
    bom = Visitor().get(f"/tables/{ara.code}/").move("sit", name="bom")
    seed = ara.stack("T T T T 9 8")
    ara.move("deal").open_settings().page.click("#greeting summary")
    ara.page.fill("#greeting [name=name]", "Jo")

    bom.move("deal", seed=seed)
    expect(ara.page.locator("#move-stand")).to_be_enabled()
    ara.page.keyboard.type("sh")

    assert (ara.page.input_value("#greeting [name=name]"), Decision.objects.count()) == ("Josh", 0)


@pytest.mark.slow
def test_news_that_overtakes_ones_own_click_leaves_no_part_behind(open_tab):
    ara, held = host_table(open_tab()), []
    ara.stack("T 6 9")
    ara.page.route(ara.page.url, lambda route: held.append((route, route.fetch())), times=1)
    ara.page.click("#move-deal")
    expect(ara.page.locator("#controls.htmx-request")).to_be_visible()
    with ara.page.expect_response("**/react/"):
        ara.page.click(".react summary")
        ara.page.click("#reactions button")

    route, answer = held[0]
    route.fulfill(response=answer)

    expect(ara.page.locator("#move-stand")).to_be_enabled()
    assert ara.balance == 990_000


@pytest.mark.slow
def test_news_from_others_leaves_the_notice_of_a_move_that_was_lost(open_tab):
    ara = host_table(open_tab())
    bom = join(open_tab(), ara, "bom")
    for tab in (ara, bom):
        tab.deal("T T T T 9 8")
    ara.page.route(ara.page.url, lambda route: route.abort(), times=1)
    ara.page.click("#move-stand")
    expect(ara.page.locator("#offline")).to_be_visible()

    bom.page.click(".react summary")
    bom.page.click("#reactions button")

    expect(ara.page.locator(".reaction")).to_be_visible()
    ara.swap(lambda: ara.page.click("#offline button"))
    expect(ara.page.locator("#offline")).to_be_hidden()
    expect(bom.page.locator("#move-stand")).to_be_enabled()


@pytest.mark.slow
def test_the_invitation_is_copied(open_tab):
    ara = host_table(open_tab(permissions=["clipboard-read", "clipboard-write"]))

    ara.page.click(".copy button")

    expect(ara.page.locator(".copy button")).to_have_text("Copied")
    assert ara.page.evaluate("navigator.clipboard.readText()") == ara.page.url


@pytest.mark.slow
def test_without_javascript_a_waiting_page_follows_the_table(open_tab):
    ara = host_table(open_tab())
    bom = (
        open_tab(java_script_enabled=False)
        .go(f"/tables/{ara.code}/")
        .follow("[value=sit]")
        .follow("[value=deal]")
    )

    ara.move("deal")

    expect(bom.page.locator("[data-card]").first).to_be_visible()


@pytest.mark.slow
def test_a_full_live_table_fits_a_phone(open_tab):
    ara = host_table(open_tab(locale="ko"))
    others = [Visitor().get(f"/tables/{ara.code}/").move("sit", name=f"player{index}") for index in range(6)]
    ara.reseal(secret=SECRET)
    seed = ara.stack("5 ? ? ? ? ? ? 6")
    for other in others:
        other.move("deal", seed=seed)
    ara.move("deal")
    assert ara.misfits() == []

    ara.move("stand")
    assert ara.misfits() == []
    for other in others:
        if "stand" in other.get().moves:
            other.move("stand")

    expect(ara.page.locator("[data-outcome]")).to_have_count(7)
    assert ara.misfits() == []


@pytest.mark.postgres
def test_players_on_two_servers_share_a_table_through_a_restart(open_tab, tmp_path, postgres):
    shared = {"DATABASE_URL": postgres.new_site(), "CASINO_SECRET_KEY": "shared"}
    with serving(tmp_path / "one", **shared) as one:
        ara = host_table(open_tab(one.url), "party")
        with serving(tmp_path / "two", **shared) as two:
            bom = join(open_tab(two.url), ara, "bom").move("deal")
            watcher = open_tab(two.url).go(f"/tables/{ara.code}/")
            expect(ara.page.locator(".ready")).to_have_count(1)
        expect(bom.page.locator("#reconnecting")).to_be_visible()
        ara.move("deal")

        with serving(tmp_path / "two", "--port", two.port, **shared):
            for number, tab in enumerate((ara, bom), 1):
                # A blackjack, the dealer's too, leaves nothing to decide.
                tab.page.wait_for_selector(f"#move-stand:enabled, .seat:nth-child({number}) [data-outcome]")
                if "stand" in tab.moves:
                    tab.move("stand")
            for tab in (ara, bom, watcher):
                expect(tab.page.locator("[data-outcome]")).to_have_count(2)

    assert ara.cards == bom.cards == watcher.cards


@pytest.mark.slow
def test_a_watcher_learns_that_a_suspension_is_over(open_tab):
    host, watcher = Visitor().open_table(mode="live"), open_tab().sit_solo()
    player = Player.objects.latest("pk")
    moderation.set_suspended(player=player, is_suspended=True, now=timezone.now())
    watcher.page.clock.install()
    expect(watcher.go(host.path).page.locator("#prompt")).to_contain_text("suspended")

    moderation.set_suspended(player=player, is_suspended=False, now=timezone.now())
    watcher.page.clock.fast_forward(16_000)

    expect(watcher.page.locator("#move-sit")).to_be_visible()

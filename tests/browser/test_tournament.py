import re

import pytest
from playwright.sync_api import Error, expect

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.shoe import Shoe
from blackjack_app.models import GameSession, Tournament
from tests.support.chromium import PHONE, SIDEWAYS
from tests.support.evening import Evening
from tests.support.stacking import seed_for
from tests.support.tournaments import in_dealing_order, let_pass

TENS_AND_FIVES = Shoe(6, tuple(6 * (card.points in (5, 10)) for card in DECK))
TELEVISION = {"width": 1920, "height": 1080}
OVERFLOWS = """() => [...document.querySelectorAll("html, #board > *")].some(
  (node) => node.scrollHeight > node.clientHeight + 1)"""
AT_THE_NEXT_DEAL = """() => new Promise((resolve) => document.addEventListener("table:dealt", (event) => {
  const stacks = [...document.querySelectorAll(".pile, [data-chips] td:last-child")];
  resolve([event.detail.ms, stacks.map((node) => node.innerText)]);
}))"""
CHANGE_AMID_EACH_DEAL = """() => document.addEventListener("table:dealt", ({ detail: { ms } }) => {
  if (ms) setTimeout(() => document.dispatchEvent(new CustomEvent("table:changed", { detail: {} })));
})"""


def play_to_the_podium(tab):
    """Bet, stand and go on, whatever the cards are."""
    for _ in range(80):
        try:
            if tab.go(Tournament.objects.get().get_absolute_url()).page.locator("[data-winner]").count():
                return
            if moves := tab.moves & {"deal", "stand", "decline"}:
                tab.follow(f"#move-{moves.pop()}")
            else:
                let_pass(11)
        except Error as error:
            # A waiting page loads itself again every few seconds, whatever the test is doing.
            if not re.search(
                "interrupted by another navigation|context was destroyed|ERR_ABORTED", str(error)
            ):
                raise
    raise AssertionError("It never finished.")


@pytest.mark.slow
def test_three_phones_and_a_television_from_joining_to_a_rematch(open_tab):
    ara = open_tab(has_touch=True).go("/friends/").follow("[href='/tournaments/new/'].door")
    ara.page.fill("[name=name]", "ara")
    ara.page.fill("[name=hands]", "1")
    ara.page.fill("[name=turn_seconds]", "120")
    expect(ara.page.locator("#estimates b").first).to_have_text("1 min")
    assert ara.violations() == []
    path = f"/tournaments/{ara.follow('main button.wide').code}/"
    television = open_tab(viewport=TELEVISION, reduced_motion="no-preference").go(f"{path}screen/")
    bom = open_tab(locale="ko").go("/join/").submit(code=television.page.inner_text(".short-code").lower())
    phones = {"ara": ara, "bom": bom.submit(name="bom"), "gil": open_tab().go(path).submit(name="gil")}
    for tab in (ara, television):
        expect(tab.page.locator(".entrants b")).to_have_text(list(phones))
    assert (ara.violations(), television.page.evaluate(OVERFLOWS)) == ([], False)

    ara.follow("#move-start")
    order = [player.name for player in in_dealing_order(ara.code)]
    seed = seed_for(ara.code, "T T T T T 9 6 8", other_seeds=[None] * 3)
    for name, bet in zip(order, ("3000", "2000", "1000"), strict=True):
        expect(phones[name].page.locator("#progress.decisive")).to_be_visible()
        phones[name].settled().page.fill("[name=bet]", bet)
        phones[name].type_seed(seed)
        phones[name].move("deal")
    expect(television.page.locator("[data-card]")).to_have_count(7)
    assert [tab.settled().violations() for tab in (bom, television)] == [[], []]
    assert not television.page.evaluate(OVERFLOWS)
    for name in order:
        phones[name].move("stand")

    for tab in (*phones.values(), television):
        expect(tab.page.locator("[data-winner] th")).to_have_text(order[0])
        assert tab.values("[data-place]", "data-chips") == ["103000", "102000", "99000"]
    assert (bom.settled().violations(), television.settled().page.evaluate(OVERFLOWS)) == ([], False)

    ara.follow("#move-rematch")
    expect(bom.page.locator("#rematch [role=status]")).to_be_visible()
    expect(television.page.locator(".way-in")).to_be_visible()
    assert [tab.page.locator(".podium").count() for tab in (bom, television)] == [1, 1]
    assert not television.settled().page.evaluate(OVERFLOWS)
    phones["gil"].follow(".hand-links a")

    ara.follow("#move-start")
    for tab in (*phones.values(), television):
        expect(tab.page.locator("#felt")).to_be_visible()


@pytest.mark.slow
def test_a_name_that_is_being_typed_outlasts_the_start(open_tab):
    evening = Evening("bom", turn_seconds="120")
    late = open_tab().go(evening.path)
    late.page.locator("[name=name]").press_sequentially("Jo")

    evening.start()
    expect(late.page.locator("#late-terms")).to_contain_text("You can still join")
    late.page.keyboard.type("sh")

    expect(late.follow("#move-join").page.locator("tr.own th")).to_have_text("Josh")


@pytest.mark.slow
def test_the_television_fits_a_full_table_and_says_when_the_server_is_away(open_tab):
    path = Evening(bots="13", turn_seconds="120").start().path
    television = open_tab(viewport={"width": 1280, "height": 720}).go(f"{path}screen/")
    assert not television.settled().page.evaluate(OVERFLOWS)

    television.page.context.set_offline(True)
    expect(television.page.locator("#away")).to_be_visible()
    television.page.context.set_offline(False)

    expect(television.page.locator("#away")).to_be_hidden()


@pytest.mark.slow_after_first
@pytest.mark.parametrize("locale", ["en", "ko"])
def test_one_person_plays_bots_with_everything_in_sight(open_tab, locale):
    tab = open_tab(locale=locale, has_touch=True).go("/friends/").follow("#against-bots")
    tab.reseal(shoe=TENS_AND_FIVES)
    assert tab.misfits(PHONE, SIDEWAYS) == []

    assert tab.move("deal").misfits(PHONE, SIDEWAYS) == []
    while moves := tab.moves & {"stand", "decline"}:
        tab.move(*moves)

    assert tab.misfits(PHONE, SIDEWAYS) == []
    expect(tab.page.locator("#progress > b")).to_have_text({"en": "Hand 2 of 15", "ko": "핸드 2/15"}[locale])
    assert tab.values("tr.own", "data-chips") == tab.values("[data-stack]", "data-stack")


@pytest.mark.slow
def test_a_tournament_is_played_without_javascript(open_tab):
    tab = open_tab(java_script_enabled=False).go("/tournaments/new/")
    tab.page.fill("[name=hands]", "2")
    tab.page.fill("[name=bots]", "2")
    tab.page.fill("[name=turn_seconds]", "120")

    play_to_the_podium(tab.follow("main button.wide").follow("#move-start"))

    assert len(tab.values("[data-place]", "data-place")) == 3
    assert tab.follow(".hand-links a >> nth=0").page.locator("#proof").is_visible()


@pytest.mark.slow
def test_the_television_shows_a_hand_in_time_and_the_old_standings_until_then(open_tab):
    evening = Evening(bots="7", host_plays="false")
    # No page is looked at until the first hand is held back, or it might be due already.
    path = evening.path
    evening.host.client.post(*evening.host.get(path).form_of("[name=move][value=start]"))
    # A deadline further off than a turn would be taken for a clock that was set back.
    GameSession.objects.update(turn_seconds=600)
    let_pass(-600)
    television = open_tab(viewport=TELEVISION, reduced_motion="no-preference").go(f"{path}screen/")
    television.page.evaluate(f"() => {{ window.dealt = ({AT_THE_NEXT_DEAL})(); }}")

    let_pass(610)
    ms, shown = television.page.evaluate("window.dealt")

    assert 0 < ms < 3600
    assert set(shown) == {"100,000"}
    expect(television.page.locator(".scores h1")).not_to_have_text("Hand 1 of 15")


@pytest.mark.slow
def test_anothers_bet_while_a_hand_is_played_out_does_not_bring_the_old_standings_back(open_tab):
    tab = (
        open_tab(reduced_motion="no-preference")
        .go("/tournaments/new/")
        .submit(name="ara", hands="5", bots="1", turn_seconds="120")
    )
    # A blackjack would end the second hand too.
    tab.follow("#move-start").reseal(shoe=TENS_AND_FIVES)
    # This server holds no stream, so the page is told of a change each time that cards are under way.
    tab.page.evaluate(CHANGE_AMID_EACH_DEAL)
    tab.move("deal")
    while moves := tab.moves & {"stand", "decline"}:
        tab.move(moves.pop())
    expect(tab.page.locator("#progress:not([data-true-text])")).to_contain_text("Hand 2 of 5")

    tab.move("deal")

    assert "Hand 2 of 5" in tab.page.inner_text("#progress")

"""Dollars, side bets and hand signals, by touch."""

import pytest
from playwright.sync_api import expect

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.shoe import Shoe
from blackjack_app.models import Wager
from tests.support.chromium import SIDEWAYS


def test_a_visitor_takes_dollars_and_builds_a_bet_and_a_side_bet_from_chips(open_tab):
    tab = open_tab(locale="en-US", has_touch=True).open_table(
        mode="solo", preset="six-deck-h17", min_bet=15_000
    )
    assert tab.misfits() == []
    tab.follow("#take-currency")

    for selector in (
        "[data-add='25000']",
        "[data-side-spot=pair_stake]",
        "[data-add='5000']",
        "[data-times='0.5']",
    ):
        tab.page.locator(selector).dispatch_event("click")

    assert tab.page.locator("[data-stake], [data-side-stake]").all_inner_texts() == ["$40", "$2.50", ""]
    tab.deal("9 T 8 T").move("stand")
    assert Wager.objects.values_list("bet", "pair_stake").get() == (40_000, 2_500)
    assert (tab.page.inner_text("[data-balance]"), tab.misfits()) == ("$957.50", [])


@pytest.mark.slow
def test_each_of_seven_players_on_a_phone_has_spots_and_a_tap_opens_their_field(open_tab):
    tab = open_tab(has_touch=True).open_table(mode="local", preset="six-deck-h17", names="a,b,c,d,e,f,g")
    spots = tab.settled().page.locator("[data-side-spot]")
    assert [each.is_visible() for each in spots.all()] == [True] * 14

    spots.nth(1).tap()
    tab.page.keyboard.type("2000")
    tab.move("deal")

    assert list(Wager.objects.exclude(poker_stake=0).values_list("name", "poker_stake")) == [("a", 2_000)]
    assert [each.is_visible() for each in spots.all()] == [True] * 14


@pytest.mark.slow
def test_a_refused_side_bet_comes_into_sight_and_is_typed_over_after_a_tap(open_tab):
    tab = open_tab(has_touch=True).open_table(mode="local", preset="six-deck-h17", names="a,b,c,d,e,f,g")
    tab.page.set_viewport_size(SIDEWAYS)
    spot, field = tab.page.locator("[data-side-spot]").last, tab.page.locator("[name=poker_stake]").last
    spot.tap()
    tab.page.keyboard.type("15000")
    tab.move("deal")
    expect(field).to_be_in_viewport(ratio=0.9)

    tab.page.tap("#side-bets > summary")
    spot.tap()
    tab.page.keyboard.type("2000")

    assert field.input_value() == "2000"


@pytest.mark.slow
def test_typed_limits_keep_their_currency_through_a_change_of_rules(open_tab):
    tab = open_tab(locale="en-US").go("/").follow("#take-currency").go("/tables/new/")
    tab.page.fill("[name=min_bet]", "10")
    tab.page.fill("[name=max_bet]", "500")

    tab.follow("#change-rules").follow("[value=double-deck]").follow("main button.wide")

    assert tab.page.text_content("#placard").split() == ["Min", "$10", "Max", "$500"]


@pytest.mark.slow
def test_each_of_twelve_own_hands_shows_its_stake_and_result_on_a_phone(tab):
    tab.open_table(mode="solo", own_hands=3, bots=4)
    tab.reseal(shoe=Shoe(6, tuple(6 * (card.points == 10) for card in DECK)))
    tab.move("deal")
    while "deal" not in tab.moves:
        tab.move("split" if "split" in tab.moves else "stand")

    assert tab.misfits() == []
    boxes = [each.bounding_box() for each in tab.page.locator("[data-own] :is(.staked, .gain)").all()]
    assert (len(boxes), min(box["width"] for box in boxes) > 10) == (24, True)


@pytest.mark.slow
def test_a_tap_on_the_felt_hits_and_a_wave_stands(tab):
    mouse = tab.go("/learn/at-the-casino/?game=casino&step=6").page.mouse

    tab.swap(lambda: mouse.click(60, 200))
    mouse.move(60, 200)
    mouse.down()
    mouse.move(260, 210)
    tab.swap(mouse.up)

    assert tab.outcomes == ["win"]


@pytest.mark.slow
def test_the_pocket_card_prints_as_two_playing_cards(tab):
    tab.go("/strategy/card/?preset=early-surrender").page.emulate_media(media="print")
    tab.page.set_viewport_size({"width": 700, "height": 900})

    faces = [each.bounding_box() for each in tab.page.locator(".pocket-card section").all()]

    assert [(round(box["width"] * 25.4 / 96), round(box["height"] * 25.4 / 96)) for box in faces] == [
        (63, 88)
    ] * 2

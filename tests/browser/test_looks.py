import pytest
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP, MISFITS, PHONE

pytestmark = pytest.mark.browser


def stand_to_the_end(tab):
    while tab.page.is_enabled("#move-stand"):
        assert tab.page.evaluate(MISFITS) == []
        tab.move("stand")
    assert tab.page.evaluate(MISFITS) == []


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_seven_seats_fit_a_phone(open_tab, locale):
    names = "하늘,bom,Wwwwwwwwwwwwwwwwwwww,dan,가나다라마바사아자차카타파하,gil,han"

    stand_to_the_end(open_tab(locale=locale).open_local(names).deal("5 ? ? ? ? ? ? 6"))


def test_seven_insured_seats_fit_a_phone(tab):
    stand_to_the_end(
        tab.open_local("a,b,c,d,e,f,g").deal("5 ? ? ? ? ? ? A ? ? ? ? ? ? ? 7").move(*["insure"] * 7)
    )


def test_the_buttons_stay_put_on_a_desktop_through_a_split_among_seven(open_tab):
    tab = open_tab(viewport=DESKTOP).open_local("a,b,c,d,e,f,g").deal("T ? ? ? ? ? ? 6 T")
    place = tab.page.locator("#move-stand").bounding_box()

    tab.move("split")
    while tab.page.is_enabled("#move-stand"):
        assert tab.move("stand").page.locator("#move-stand").bounding_box() == place


def test_a_refused_field_is_brought_into_view(tab):
    tab.go("/tables/new/?preset=european").page.fill("[name=penetration]", "75")

    expect(tab.follow("main button.wide").page.locator(".field .error")).to_be_in_viewport()


@pytest.mark.parametrize("locale", ["en", "ko"])
def test_four_split_hands_fit_a_phone(open_tab, locale):
    tab = open_tab(locale=locale).sit_solo().deal("8 A 8 8 8 8")
    assert tab.page.evaluate(MISFITS) == []

    stand_to_the_end(tab.move("insure", "split", "split", "split"))

    assert len(tab.outcomes) == 4


def test_ten_cards_keep_their_corners_showing(tab):
    tab.sit_solo().deal("2 2 2 2 2 2 2 2 2 2 2 2").move(*["hit"] * 8)

    lefts = [card.bounding_box()["x"] for card in tab.page.locator(".hand .card").all()]
    corner = tab.page.locator(".hand .card text").first.bounding_box()

    assert len(lefts) == 10
    assert lefts[1] >= corner["x"] + corner["width"]
    assert tab.page.evaluate(MISFITS) == []


@pytest.mark.parametrize(("viewport", "locale"), [(PHONE, "ko"), (DESKTOP, "en")])
def test_axe_finds_nothing(open_tab, viewport, locale):
    tab = open_tab(viewport=viewport, locale=locale)
    steps = [
        lambda: tab.go("/"),
        lambda: tab.sit_solo().deal("T A 9 5"),
        lambda: tab.swap(lambda: tab.page.click("#hint")),
        lambda: tab.move("insure"),
        lambda: (tab.move("stand").page.fill("[name=bet]", "1"), tab.move("deal")),
        lambda: tab.sit_solo("duel").move("deal", "stand"),
        lambda: tab.open_local("ara,bom").deal("T T 6 T T").move("stand"),
        lambda: tab.go("/"),
        lambda: tab.go("/tables/new/?preset=european&mode=local").follow("main button.wide"),
        lambda: tab.go("/history/"),
        lambda: tab.follow(".history li:last-child a"),
        lambda: tab.go("/accounts/login/").submit(username="x", password="y"),
        lambda: tab.go("/accounts/signup/").submit(username="a b"),
        lambda: tab.sign_up("ara").go("/accounts/"),
        lambda: tab.go("/accounts/password/"),
        lambda: tab.go("/nowhere/"),
    ]
    for step in steps:
        step()
        assert tab.violations() == [], tab.page.url

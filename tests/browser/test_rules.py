import pytest
from playwright.sync_api import expect

from blackjack_app.models import Round
from tests.support.vectors import SECRET
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def _edges_are_known(transactional_db):
    """The first form to ask has every option's game solved, which takes as long as the machine likes."""
    assert Visitor().get("/rules/edges/").status == 200


@pytest.mark.usefixtures("_edges_are_known")
def test_the_edge_follows_the_form_and_the_rules_are_kept_from_the_chart(tab):
    line = tab.go("/my-casino/?preset=six-to-five").page.locator(".edge-line")
    expect(line).to_have_text("House edge 1.98%")
    expect(tab.page.locator("[name=hit_soft_17] :checked")).to_have_text("Yes (+0.20)")
    tab.page.select_option("[name=early_surrender]", "any")
    expect(line).to_contain_text("needs a game with no hole card")
    assert tab.violations() == []

    tab.go("/strategy/").follow("#change-rules")
    tab.page.select_option("[name=hit_soft_17]", "true")
    assert "hit_soft_17=true" in tab.follow("#keep").page.url
    tab.go("/")
    expect(tab.page.locator(".hero .edge")).to_have_text("House edge 0.53%")


def test_the_browser_verifies_a_round_under_the_later_options(tab):
    options = "peek=false&early_surrender=any&original_bets_only=true&charlie=5"
    tab.go(f"/tables/new/?preview=true&{options}").follow("main button.wide")
    tab.reseal(secret=SECRET).deal("A 9 A 2 2").move("hit", "hit", "hit")

    tab.go(f"/rounds/{Round.objects.get(status='finished').pk}/").page.click("#verify")

    expect(tab.page.locator("[data-finding=commitment-fits]")).to_be_visible()
    expect(tab.page.locator("[data-finding=cards-fit]")).to_be_visible()
    expect(tab.page.locator(".replayed .verdict")).to_have_text("Charlie")


@pytest.mark.usefixtures("_edges_are_known")
def test_shorthand_fills_in_the_options_and_gives_way_to_a_later_choice(tab):
    page = tab.go("/my-casino/").page

    page.fill("[name=rules]", "2D H17 dass")
    expect(page.locator("#shorthand-reading")).to_contain_text("“dass” is not a rule")
    page.fill("[name=rules]", "2D H17 DAS")
    expect(page.locator("#shorthand-reading")).to_contain_text("The dealer hits soft 17")
    page.select_option("[name=decks]", "4")
    tab.follow("#keep").go("/strategy/")

    page.wait_for_url("**/strategy/?game=casino&decks=4&hit_soft_17=true&surrender=false")


def test_what_was_typed_outlasts_a_change_of_rules(tab):
    tab.go("/tables/new/?mode=live").page.fill("[name=name]", "ara")

    tab.follow("#change-rules").follow("[value=double-deck]")

    expect(tab.page.locator("[name=name]")).to_have_value("ara")
    expect(tab.page.locator("[value=live]")).to_be_checked()
    expect(tab.page.locator("#rules-label")).to_contain_text("Double deck")

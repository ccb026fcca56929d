import pytest

from blackjack_app.domain.rules import rules_for
from blackjack_app.models import Tournament
from tests.support.simulations import store

LINE = "2D H17 5/6"
MEANT = rules_for("casino", {"decks": 2, "hit_soft_17": True, "surrender": False, "penetration": 0.83})
WORDS = "Read as: 2 decks, shuffled once 83% are dealt"
PAGES = ["/odds/", "/learn/", "/practice/test-out/", "/tables/new/", "/tournaments/new/", "/my-casino/"]


def shown(visitor, *names):
    return [visitor.form_of("#shorthand-reading")[1][name][0] for name in names]


@pytest.mark.parametrize("path", PAGES)
def test_an_address_in_shorthand_fills_in_the_form_and_is_said_in_words(guest, path):
    guest.get(path, data={"rules": LINE})

    assert guest.text("#shorthand-reading").startswith(WORDS)
    if path != "/my-casino/":
        guest.follow("#change-rules")
    assert shown(guest, "decks", "surrender", "penetration", "rules") == ["2", "false", "0.83", ""]


@pytest.mark.parametrize("path", [*PAGES, "/strategy/", "/lab/", "/practice/", "/counting/indices/"])
def test_an_unknown_word_is_named(guest, path):
    guest.get(path, data={"rules": "6D <dass>"})

    assert "“<dass>” is not a rule" in guest.alerts
    assert guest.values("[name=rules]", "value") in ([], ["6D <dass>"])


def test_a_line_on_a_form_sets_the_rules(guest):
    assert guest.open_table(rules=LINE, blackjack_pays="6:5").table.rules == MEANT
    guest.get("/tournaments/new/").press("main button.wide", rules=LINE)
    assert Tournament.objects.get().rules == MEANT


def test_a_refused_line_opens_no_table_unless_the_game_has_no_options(guest):
    assert "“S17” and “H17” contradict" in guest.open_table(rules="S17 H17").alerts
    assert guest.open_table(rules="S17 H17", game="party").table.rules.game == "party"


def test_a_word_alone_changes_only_its_option_of_my_casino(guest):
    guest.get("/my-casino/").press("#keep", rules=LINE)

    guest.get("/my-casino/").press("#preview", rules="S17")

    assert shown(guest, "decks", "hit_soft_17", "penetration") == ["2", "false", "0.83"]


def test_a_line_changes_a_preset_and_agrees_with_the_options_beside_it(guest):
    guest.get("/odds/?preset=double-deck&rules=S17&penetration=50")
    assert guest.path == "/odds/?game=casino&decks=2&surrender=false&penetration=0.50"

    response = guest.get("/strategy/edge/?rules=6D&decks=2")
    assert (response.status, "“decks=2” and “6D”" in response.html) == (400, True)


def test_the_lab_says_how_it_read_a_line_without_javascript(guest):
    store()
    path, fields = guest.get("/lab/").form_of(".choosing button", rules="6D S17 DAS LS 4.5/6")

    assert "Read as: 6 decks" in guest.get(path, data=fields).text("#shorthand-reading")

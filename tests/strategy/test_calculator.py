import re

import pytest

from tests.support.visitor import HTMX, Visitor


def press(visitor, selector):
    path, data = visitor.form_of(selector)
    return visitor.get(path, data=data)


@pytest.mark.parametrize("hand", ["10 6", "t6", "K,6", "Ｑ ６"])
def test_cards_are_read_however_they_are_typed(guest, hand):
    guest.get("/odds/", data={"hand": hand, "up": "j"})

    assert guest.text("[data-move=hit]") == "Hit −53.5%"
    assert guest.text(".headline") == "Best move: Surrender."
    assert (guest.cards, guest.alerts) == ([], "")
    assert "approximate" not in guest.text()


def test_the_pickers_build_an_address_to_share_without_a_script(guest):
    guest.get("/odds/?decks=2")
    for pick in ("hand:A", "up:5", "hand:7", "up:9"):
        assert press(guest, f"[value='{pick}']").alerts == ""

    assert guest.path == "/odds/?game=casino&decks=2&hand=A+7&up=9"
    assert Visitor().get(guest.path).text(".headline") == "Best move: Hit."
    assert "hand=A+7" in guest.follow("#change-rules").press("[value=european]").path
    assert "hand=" not in press(guest, "[name=clear]").path


def test_unseen_counts_change_the_answer_and_a_thin_shoe_is_approximate(guest):
    guest.get("/odds/?hand=T6&up=7&unseen=0,0,0,0,4,0,0,0,0,0")

    # Only fives are left: one makes 21, and two give the dealer 17.
    assert guest.text(".values .best") == "Double ★ best +200.0%"
    assert "approximate" in guest.text()


def test_a_duel_drops_the_up_card_and_gives_winning_chances(guest):
    assert "wins" in guest.get("/odds/?game=duel&hand=T6&up=5").text(".values")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hand": "A A A A A", "decks": "1"}, "A appears 5 times, but a 1-deck shoe holds only 4."),
        ({"hand": "T 9 5"}, "bust at 24"),
        ({"hand": "A K"}, "blackjack"),
        ({"hand": "7 7 7"}, "21 stands"),
        ({"hand": "T <b>"}, "“<b>” is not a card"),
        ({"hand": "2" * 500}, "too long"),
        ({"up": "5 5"}, "not 2"),
        ({"unseen": "1,2"}, "ten counts"),
        ({"unseen": "1,1,-1,1,1,1,1,1,1,1"}, "for 3 cannot be negative"),
        ({"unseen": "1,,1,1,1,1,1,1,1,1"}, "for 2 is missing"),
        ({"unseen": "1,x,1,1,1,1,1,1,1,1"}, "is “x”"),
        ({"unseen": "99,1,1,1,1,1,1,1,1,1"}, "only 24 left"),
        ({"unseen": "1,0,0,0,0,0,0,0,0,0"}, "Too few"),
        ({"up": "A", "unseen": "0,0,0,0,0,0,0,0,0,9"}, "Every unseen card"),
        ({"penetration": "lots"}, "“lots”"),
    ],
)
def test_bad_input_names_the_cause_and_stays(guest, typed, cause):
    fields = {"hand": "T 6", "up": "5", **typed}

    assert cause in guest.get("/odds/", data=fields).alerts
    assert all(guest.form_of("#calculate")[1][name] == [text] for name, text in fields.items())
    assert re.search("[가-힣]", Visitor("ko").get("/odds/", data=fields).alerts)


def test_a_total_leads_to_its_cell_under_the_same_rules(guest):
    guest.get("/odds/", data={"hand": "16v10", "decks": "2"})

    assert guest.path == "/strategy/?game=casino&decks=2&cell=hard-16-10"
    assert guest.get("/odds/?game=duel&hand=14").text("#cell-title") == "Hard 14"


def test_a_typed_total_shows_its_move_at_an_address_that_shows_it_again(guest):
    seen = guest.get("/odds/?hand=16+v+10", headers=HTMX).text(".answer")
    [address] = guest.values("[data-url]", "data-url")

    friend = Visitor().get(address)

    assert friend.text(".headline").startswith("Surrender")
    assert (friend.text(".answer"), friend.values("[name=hand]", "value")) == (seen, ["16 v 10"])


def test_a_total_waits_for_its_up_card(guest):
    assert "up card is missing" in guest.get("/odds/?hand=soft+18").text("#answer")
    assert (guest.alerts, guest.values("[name=hand]", "value")) == ("", ["soft 18"])

    assert press(guest, "[value='up:9']").path.endswith("cell=soft-18-9")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("hand=soft+5&up=5", "no total “soft 5”"),
        ("hand=21v5", "21 stands"),
        ("hand=16v10&up=5", "given twice"),
        ("hand=16v10&unseen=4,4,4,4,4,4,4,4,4,4", "need the cards"),
    ],
)
def test_a_total_without_a_cell_names_the_cause(guest, query, cause):
    assert cause in guest.get(f"/odds/?{query}").alerts


@pytest.mark.parametrize("path", ["/strategy/", "/odds/"])
def test_the_tabs_keep_a_preset_with_the_option_that_changes_it(guest, path):
    guest.get(f"{path}?preset=double-deck&decks=1")

    query = "?game=casino&decks=1&hit_soft_17=true&surrender=false&penetration=0.65"
    assert guest.values(".page-tabs a", "href") == ["/strategy/" + query, "/odds/" + query]


def test_a_total_without_an_up_card_leads_to_its_row(guest):
    assert guest.get("/odds/?hand=soft+18").values("#to-chart", "href") == [
        "/strategy/?game=casino#soft-18-2"
    ]
    assert guest.get("/odds/?hand=A+7").values("#to-chart", "href") == []


def test_a_charlie_is_drawn_to_and_has_no_move_once_made(guest):
    guest.get("/odds/", data={"hand": "2 3 4 4", "up": "6", "charlie": 5})
    assert guest.text(".headline") == "Best move: Hit."
    assert "One more card makes a Charlie: a hit wins 61% of the time" in guest.text()

    assert "5 cards are a Charlie" in guest.get("/odds/?hand=2+3+4+4+2&up=6&charlie=5").alerts

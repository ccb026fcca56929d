import re

import pytest

from tests.support.visitor import Visitor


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
    assert "hand=A+7" in press(guest, "[value=european]").path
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

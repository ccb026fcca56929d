"""What a rules form says about the house edge."""

import pytest
from django.utils import timezone

from blackjack_app import odds
from blackjack_app.domain.rules import rules_for
from blackjack_app.models import RoundValue, Throttle
from blackjack_app.strategy.services.calculations import RULE_SETS, preview_round_value

ADDRESS = "127.0.0.1"


@pytest.mark.slow
def test_drawing_a_form_solves_nothing_and_its_button_prices_it_without_a_script(guest):
    path = "/my-casino/"
    assert (guest.get(path).text("[name=hit_soft_17]"), RoundValue.objects.count()) == ("No Yes", 0)

    guest.press("#preview", decks="8", surrender="false")

    assert (guest.path, guest.text(".edge-line")) == (path, "House edge 0.43%")
    assert guest.text("[name=decks] [selected]") == "8 (+0.02)"
    assert guest.text("[name=blackjack_pays]") == "3:2 6:5 (+1.36) 1:1 (+2.27)"
    assert guest.text("[name=early_surrender]") == "No vs 2–10 (−0.25) Yes (−0.64)"


def test_options_that_clash_are_explained(guest):
    guest.get("/my-casino/").press("#preview", original_bets_only="true")

    assert "needs a game with no hole card" in guest.text(".edge-line")


def test_a_script_gets_the_same_and_later_pages_have_it_at_once(guest):
    answer = guest.get("/rules/edges/?hit_soft_17=true").response.json()

    assert answer["edge"] == "House edge 0.53%"
    assert answer["choices"]["hit_soft_17"] == {"false": "No", "true": "Yes (+0.20)"}
    assert guest.get("/my-casino/?hit_soft_17=true").text(".edge-line") == answer["edge"]
    assert not Throttle.objects.exists()


def test_trying_options_does_not_use_up_the_ration_for_charts(guest):
    first, second = ({"decks": decks, "charlie": 7, "max_hands": 1} for decks in (3, 5))
    preview_round_value(rules=rules_for("casino", first), client_ip=ADDRESS, now=timezone.now())
    assert Throttle.objects.update(count=RULE_SETS.attempts) == 1

    assert guest.get("/rules/edges/", data=second).response.json()["edge"].startswith("Too many")
    assert not odds.is_solved(rules_for("casino", second))
    assert "edge" in guest.get("/strategy/", data=second).text("#edge")

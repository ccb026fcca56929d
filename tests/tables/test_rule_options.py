"""Early surrender, original bets only and Charlie, from the felt to the audit and the export."""

import json

import pytest
from django.core.management import call_command

from blackjack_app.domain.proof import verify_script
from blackjack_app.domain.rules import rules_for
from blackjack_app.domain.script import play_script
from blackjack_app.models import Round
from tests.support.stacking import reseal
from tests.support.vectors import SECRET

EARLY = {"peek": "false", "early_surrender": "ten"}
ORIGINAL = {"peek": "false", "original_bets_only": "true"}


@pytest.mark.parametrize(
    ("options", "cards", "moves", "results", "profit"),
    [
        (EARLY, "T T 6 A", "surrender", "Surrendered −₩5,000", -5_000),
        (ORIGINAL, "T T 2 T A", "double", "Bust −₩10,000", -10_000),
        (
            ORIGINAL,
            "T T T T T A",
            "split stand stand",
            "Loss vs 21 −₩10,000 Stake returned vs 21 ₩0",
            -10_000,
        ),
        ({"charlie": "5"}, "A ? A ? 2 2", "hit hit hit", "Charlie +₩10,000", 10_000),
    ],
)
def test_a_round_is_shown_paid_audited_and_proven(guest, options, cards, moves, results, profit):
    reseal(guest.open_table(**options).code, secret=SECRET)
    guest.deal(cards)
    for move in moves.split():
        guest.move(move)

    assert (guest.text("#felt .hand .result"), guest.balance) == (results, 1_000_000 + profit)
    verdicts = guest.text("#felt .hand .verdict")
    call_command("audit")
    rules = guest.table.rules
    script = json.loads(guest.get("/history/export.jsonl").html)
    assert verify_script(script).rules == rules
    assert play_script(script)["seats"][0]["profit"] == profit
    assert guest.get("/history/").text(".hand-line .verdict") == verdicts


def test_early_surrender_against_all_but_an_ace_has_no_button_there(guest):
    assert guest.open_table(**EARLY).deal("T A 6").move("decline").moves == {"hit", "stand", "double"}


def test_a_bust_is_named_while_its_stake_may_still_come_back(guest):
    guest.open_table(own_hands="2", **ORIGINAL).deal("T T T 2 2 T").move("double")

    assert (guest.text("#felt .verdict"), guest.outcomes) == ("Bust", [])


@pytest.mark.slow
def test_bots_play_whole_rounds_under_all_three(guest):
    reseal(guest.open_table(bots="6", charlie="5", **EARLY | ORIGINAL).code, secret=SECRET)
    for _ in range(4):
        guest.get().move("deal", seed="again")
        while idle := guest.moves & {"stand", "decline"}:
            guest.move(*idle)

    call_command("audit")
    assert Round.objects.filter(status="finished").count() == 4


def test_a_tournament_hands_them_on_to_its_tables(guest):
    guest.get("/tournaments/new/").press("main button.wide", bots="2", charlie="6", **EARLY | ORIGINAL)

    assert guest.move("start").table.rules == rules_for("casino", {"charlie": 6, **EARLY, **ORIGINAL})

from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from blackjack_app.models import (
    Bankroll,
    Decision,
    GameSession,
    Hand,
    Round,
    RoundSecret,
    Seat,
    Transfer,
    Wager,
)
from blackjack_app.records.audit import findings, row_counts, snapshot
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import tables
from tests.support.playing import finish, local_table, play_into_a_spare_deck, play_rounds
from tests.support.stacking import seed_for
from tests.support.tables import NOON, all_bet, bet, live_table, move, new_player, set_balance, solo_table


def problems():
    output = StringIO()
    with pytest.raises(CommandError, match="Problems found"):
        call_command("audit", stdout=output)
    return output.getvalue().splitlines()


@pytest.fixture
def code(db):
    """A table with a doubled round, a won round and one in play."""
    player = new_player()
    code = solo_table(player)
    bet(code, player, "5 7 6")
    move(code, player, "double")
    bet(code, player, "A 7 T")
    bet(code, player, "9 7 8")
    assert list(findings()) == []
    return code


@pytest.mark.slow
def test_honest_play_of_every_kind_adds_up(db):
    ara, bo, cy = map(new_player, ["ara", "bo", "cy"])
    set_balance(ara, 5_000_000)
    for game in ("party", "duel"):
        play_rounds(solo_table(ara, game), ara, count=3)
    play_rounds(solo_table(ara, decks=1, peek=False, penetration=0.85), ara, count=25)
    play_rounds(local_table(ara, list("abc"), decks=1, penetration=0.85), ara, count=8)
    play_into_a_spare_deck(ara)
    live = live_table(ara, bo, cy)
    bet(live, cy, seed="")
    tables.leave_table(code=live, player=cy, now=NOON)
    play_rounds(live, bo, ara, count=3)
    all_bet(live, [ara, bo], "? ? A")
    move(live, bo, "insure")
    bet(live_table(bo, cy), bo, seed="")

    call_command("audit", stdout=(output := StringIO()))

    assert output.getvalue().startswith("Everything adds up")


@pytest.mark.parametrize(
    ("model", "which", "change", "words"),
    [
        (Bankroll, {}, {"balance": F("balance") + 1}, "balance is"),
        (Transfer, {"kind": "stake"}, {"balance_after": 5}, "balance_after is 5"),
        (Transfer, {"kind": "grant"}, {"amount": 7, "balance_after": 7}, "A grant should"),
        (Transfer, {"step": 1}, {"amount": -1}, "amount is -1, and should be -10000"),
        (Transfer, {"kind": "payout"}, {"amount": 1}, "amount is 1,"),
        (Wager, {}, {"profit": 1}, "profit is 1,"),
        (Wager, {}, {"insurance": 1}, "insurance is 1,"),
        (Wager, {}, {"mistakes": 9}, "mistakes is 9,"),
        (Hand, {}, {"payout": 1}, "payout is 1,"),
        (Hand, {}, {"stake": 1}, "stake is 1,"),
        (Hand, {}, {"cards": "2C 2D"}, "cards is"),
        (Hand, {}, {"outcome": "bust"}, "outcome is 'bust'"),
        (Seat, {}, {"profit": 1}, "profit is 1,"),
        (Seat, {}, {"wins": 9}, "wins is 9,"),
        (Seat, {}, {"losses": 9}, "losses is 9,"),
        (Round, {}, {"commitment": "0" * 64}, "the hash differs"),
        (Round, {}, {"secret": "0" * 64}, "Neither the commitment nor the cards"),
        (Round, {}, {"secret": "x"}, "hex digits"),
        (Round, {}, {"cards": "2C 2C 2C 2C"}, "Card 1 is 2C"),
        (Round, {}, {"dealer_cards": "2C 2D"}, "dealer_cards is"),
        (Round, {}, {"moves": "dance"}, "cannot be read"),
        (Round, {}, {"moves": ""}, "do not leave it finished"),
        (Round, {}, {"shoe_number": 4}, "shoe_number is 4"),
        (Round, {"status": "playing"}, {"commitment": "0" * 64}, "do not give the commitment"),
    ],
)
def test_a_corrupt_row_is_named(code, model, which, change, words):
    pk = model.objects.filter(**which).earliest("pk").pk
    model.objects.filter(pk=pk).update(**change)

    assert [line for line in problems() if line.startswith(f"{model.__name__} {pk}: ") and words in line]


@pytest.mark.parametrize(
    ("corrupt", "words"),
    [
        (lambda: Wager.objects.update(seed="other"), "Card "),
        (lambda: Wager.objects.update(bet=2_000), "amount is -10000, and should be -2000"),
        (lambda: Decision.objects.update(move="hit"), "decisions is"),
        (lambda: Hand.objects.all().delete(), "hands is 0"),
        (lambda: Transfer.objects.filter(kind="payout").delete(), "payout of 25000 is not in the ledger"),
        (lambda: Transfer.objects.filter(kind="grant").delete(), "no starting grant"),
        (lambda: RoundSecret.objects.update(secret="0" * 64), "do not give the commitment"),
        (lambda: RoundSecret.objects.all().delete(), "no open round"),
        (lambda: GameSession.objects.update(hit_soft_17=True), "a rule"),
        (lambda: GameSession.objects.update(game="poker"), "cannot be read"),
    ],
)
def test_a_change_elsewhere_shows_in_the_rows_that_follow_from_it(code, corrupt, words):
    corrupt()

    assert words in "\n".join(problems())


def test_cards_taken_out_between_rounds_are_noticed_although_the_shoe_was_sealed_again(code):
    finish(code)
    seed_for(code, "A 2 3 4 A 2")

    (line,) = problems()

    assert line.startswith(f"Round {load_state(code).round_row.pk}: The shoe changed unseen")


def test_play_goes_on_during_an_audit_and_raises_no_alarm(transactional_db):
    player = new_player()
    play_rounds(code := solo_table(player), player)

    def play_elsewhere():
        play_rounds(code, player)
        connection.close()

    with ThreadPoolExecutor(1) as pool, snapshot():
        before = row_counts()
        found = list(findings(lambda rows: pool.submit(play_elsewhere).result()))
        assert (found, row_counts()) == ([], before)

    assert row_counts()["rounds"] > before["rounds"]

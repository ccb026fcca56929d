from collections import Counter

import pytest

from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.rules import CASINO, DUEL
from blackjack_app.domain.script import play_script
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe, commitment
from blackjack_app.models import GameSession, Round, RoundSecret, Seat, Transfer, Wager
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import money, tables
from tests.support.refusals import refused
from tests.support.tables import NOON, balance_of, bet, move, new_player, next_move, solo_table

pytestmark = pytest.mark.django_db


def test_each_stake_is_taken_with_its_move_and_the_wager_is_paid_once():
    ara = new_player()
    code = solo_table(ara)

    bet(code, ara, "5 6 5 T 6 T T T")
    assert balance_of(ara) == 990_000
    move(code, ara, "split double stand")

    ledger = Transfer.objects.exclude(wager=None).order_by("id").values_list("kind", "step", "amount")
    assert list(ledger) == [
        ("stake", 0, -10_000),
        ("stake", 1, -10_000),
        ("stake", 2, -10_000),
        ("payout", None, 60_000),
    ]
    assert balance_of(ara) == 1_030_000


@pytest.mark.parametrize(
    ("values", "word", "price"),
    [("5 6 6 T", "double", 10_000), ("8 6 8 T", "split", 10_000), ("T A 9 5", "insure", 5_000)],
)
def test_a_move_must_be_covered_and_may_be_covered_exactly(values, word, price):
    short, exact = new_player(balance=10_000 + price - 1), new_player(balance=10_000 + price)
    codes = {player: solo_table(player) for player in (short, exact)}
    for player, code in codes.items():
        bet(code, player, values)

    with refused(TableError.MOVE_NOT_COVERED, price=price, balance=price - 1):
        move(codes[short], short, word)
    move(codes[exact], exact, word)

    assert balance_of(short) == price - 1
    assert Transfer.objects.get(bankroll__player=exact, kind="stake", step=1).balance_after == 0


def test_a_bet_must_be_covered_and_within_the_limits():
    ara = new_player(balance=5_000)
    code = solo_table(ara)

    with refused(TableError.BET_NOT_COVERED):
        bet(code, ara, bets=[5_001])
    with refused(RuleViolation.BET_TOO_SMALL):
        bet(code, ara, bets=[999])
    with refused(TableError.BET_COUNT):
        bet(code, ara, bets=[1_000, 1_000])

    assert (balance_of(ara), Wager.objects.count()) == (5_000, 0)


def test_a_move_for_an_earlier_round_is_stale_although_the_step_matches():
    ara = new_player()
    code = solo_table(ara, penetration=0)
    bet(code, ara, "T 6 9")
    stand = next_move(code, ara, "stand")
    stand()
    bet(code, ara, "T 6 9")

    with refused(TableError.STALE):
        stand()


def test_nobody_acts_at_a_table_where_they_have_no_seat():
    ara = new_player()
    code = solo_table(ara)
    bet(code, ara, "T 6 9")

    with refused(TableError.NOT_SEATED):
        move(code, new_player("bom"), "hit")


def test_every_stored_round_matches_its_commitment_its_shuffle_and_the_shoe_before_it():
    ara = new_player()
    code = solo_table(ara, decks=1)
    promised = []
    for number in range(25):
        promised.append(load_state(code).round_row.commitment)
        bet(code, ara, seed=f"seed {number}")
        while current := load_state(code).round:
            move(code, ara, current.legal_moves()[0])

    rules, shoe, shoe_number = GameSession.objects.get().rules, Shoe.full(1), 1
    for record, promise in zip(
        Round.objects.filter(status="finished").order_by("number"), promised, strict=True
    ):
        secret, cards, wager = bytes.fromhex(record.secret), parse_cards(record.cards), record.wagers.get()
        script = {
            "game": "casino",
            "rules": rules.options,
            "cards": record.cards,
            "moves": record.moves.split(),
        }
        assert (record.shoe, record.shoe_number) == (shoe.digits, shoe_number)
        assert commitment(secret, rules, shoe) == promise
        assert ShuffledShoe(shoe, secret=secret, number=record.number, seeds=[wager.seed])[: len(cards)] == [
            *cards
        ]
        assert (
            play_script(script | {"seats": [{"name": "a", "bet": wager.bet}]})["seats"][0]["profit"]
            == wager.profit
        )
        shoe = shoe.after_round(cards, 0.75).ready_for(1)
        shoe_number += shoe.is_full
    assert shoe_number > 2
    assert RoundSecret.objects.count() == 1
    assert balance_of(ara) == 1_000_000 + Seat.objects.get().profit


def test_pass_and_play_keeps_a_score_and_moves_no_money():
    ara = new_player(balance=0)
    code = tables.open_table(player=ara, rules=CASINO, mode="local", names=["bom", "cho"], now=NOON).code

    bet(code, ara, "T 5 T T 6 T T", bets=[2_000, 50_000_000])
    move(code, ara, "stand double")

    assert dict(Seat.objects.values_list("name", "profit")) == {"bom": 0, "cho": 100_000_000}
    assert not Transfer.objects.exclude(wager=None).exists()


def test_a_duel_counts_wins_and_losses_and_needs_no_money():
    ara = new_player(balance=0)
    code = solo_table(ara, "duel")
    for values in ("T T T T", "T 5 T T", "T T T 9"):
        bet(code, ara, values, bets=[])
        move(code, ara, "stand")

    assert Counter(Seat.objects.values_list("wins", "losses", "profit")) == {(2, 1, 0): 1}


def test_a_duel_is_solo_only():
    with refused(TableError.GAME_IS_SOLO_ONLY):
        tables.open_table(player=new_player(), rules=DUEL, mode="local", names=["bom"], now=NOON)


def test_leaving_stands_every_hand_and_declines_insurance():
    ara = new_player()
    code = solo_table(ara)
    bet(code, ara, "T A T 7")

    tables.leave_table(code=code, player=ara, now=NOON)

    assert list(Wager.objects.get().decisions.order_by("step").values_list("move", "source")) == [
        ("decline", "left"),
        ("stand", "left"),
    ]
    assert (balance_of(ara), Seat.objects.get().left_at) == (1_010_000, NOON)


def test_a_player_sits_at_a_limited_number_of_tables():
    ara = new_player()
    codes = [solo_table(ara) for _ in range(tables.MAX_OPEN_TABLES)]

    with refused(TableError.TOO_MANY_TABLES):
        solo_table(ara)
    tables.leave_table(code=codes[0], player=ara, now=NOON)
    assert solo_table(ara) not in codes


def test_a_refill_needs_a_bankroll_under_the_minimum_and_no_open_wager():
    ara = new_player(balance=1_999)
    code = solo_table(ara)
    with refused(TableError.REFILL_NOT_NEEDED):
        money.refill(player=ara, now=NOON)
    bet(code, ara, "T T 5 T", bets=[1_000])
    with refused(TableError.REFILL_WITH_OPEN_WAGER):
        money.refill(player=ara, now=NOON)
    move(code, ara, "stand")
    bet(solo_table(ara, "duel"), ara)

    money.refill(player=ara, now=NOON)

    assert balance_of(ara) == 1_000_000
    assert Seat.objects.get(session__code=code).profit == -1_000

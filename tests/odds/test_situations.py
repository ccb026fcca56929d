import random
from dataclasses import fields

import pytest

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO, DUEL, PARTY
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe
from blackjack_app.odds import Situation, Unanswerable, Verdict, advise, ask, grade, situation_of
from tests.support.options import random_rules

from .stacking import cards_of, casino, dealt, played, shoe_of


@pytest.mark.parametrize(
    ("rules", "ranks", "moves"),
    [
        (CASINO, "T 9 6 ?", ""),
        (CASINO, "T A 6 ?", ""),
        (CASINO, "8 7 8 ? 8", "split"),
        (PARTY, "T 2 9 ? 3", "hit"),
        (DUEL, "T 6 ? ?", ""),
    ],
)
def test_the_hole_card_changes_no_advice(rules, ranks, moves):
    rounds = [played(rules, ranks.replace("?", hole), moves) for hole in "A23456789K"]

    advice = [advise(situation_of(current, 0, Shoe.full(rules.decks))) for current in rounds]

    assert advice == [advice[0]] * 10


def test_cards_of_earlier_rounds_and_other_seats_are_seen():
    shoe = Shoe.full(6).without(cards_of("5 5 K"))
    current = played(CASINO, "2 T 9 3 6 4 J", "hit stand", seats=2)

    assert situation_of(current, 1, shoe) == Situation(
        CASINO, (10, 6), 9, (24, 23, 23, 24, 22, 23, 24, 24, 23, 93)
    )


def test_a_split_counts_the_hands_held_and_those_waiting():
    situation = situation_of(played(CASINO, "8 7 8 T 8 T 3", "split split stand"), 0, Shoe.full(6))

    assert (situation.hand, situation.hand_count, situation.waiting_hands) == ((8, 3), 3, 1)
    assert list(advise(situation).values) == [Move.HIT, Move.STAND, Move.DOUBLE]


def test_insurance_is_the_same_question_whoever_has_answered():
    asked = played(CASINO, "T A 5 A 6 K 4 9", seats=3)
    answered = asked.play(Move.INSURE, 2).play(Move.DECLINE, 0)

    situation = situation_of(answered, 1, Shoe.full(6))

    assert situation == situation_of(asked, 1, Shoe.full(6))
    assert situation.hand == (1, 10)
    assert advise(situation).values == pytest.approx({Move.INSURE: (3 * 94 / 305 - 1) / 2, Move.DECLINE: 0})


@pytest.mark.parametrize(("moves", "seat"), [("", 1), ("stand", 0), ("stand stand", 1)])
def test_a_seat_that_owes_no_move_has_no_situation(moves, seat):
    with pytest.raises(RefusalError) as caught:
        situation_of(played(CASINO, "T T 9 9 9 9", moves, seats=2), seat, Shoe.full(6))

    assert caught.value.reason is Unanswerable.NO_DECISION


def test_a_round_that_runs_into_the_discards_counts_them_as_unseen():
    rules, shoe = casino(decks=1), shoe_of(cards_of("2 9 3 7"), decks=1)

    situation = situation_of(played(rules, "2 9 3 7 K", "hit"), 0, shoe)

    assert situation.unseen == ask(rules, "2 3 K", "9").unseen
    assert not advise(situation).is_exact


def test_a_round_that_uses_up_the_deck_counts_the_spare_one():
    rules = casino(decks=1)
    # Seven seats split whatever they can and hit until they bust; some shuffle makes that take 53 cards.
    for seed in range(2_000):
        current = dealt(rules, ShuffledShoe(Shoe.full(1), secret=b"", number=seed, seeds=[""] * 7), 7)
        while not current.is_finished and current.drawn <= len(DECK):
            legal = current.legal_moves()
            current = current.play(Move.SPLIT if Move.SPLIT in legal else legal[0])
        if not current.is_finished:
            break

    situation = situation_of(current, current.waiting_seats[0], Shoe.full(1))

    assert sum(situation.unseen) == 2 * len(DECK) - len(current.shown_cards)
    assert not advise(situation).is_exact


@pytest.mark.parametrize(
    ("hand", "tens", "is_exact"), [("T 6", 2, False), ("T 6", 3, True), ("8 8", 11, False), ("8 8", 12, True)]
)
def test_advice_is_exact_only_if_the_cards_cannot_run_out(hand, tens, is_exact):
    assert advise(ask(CASINO, hand, "7", f"0,0,0,0,0,0,0,0,0,{tens}")).is_exact is is_exact


def test_cards_that_later_seats_may_take_count_against_exactness():
    current = played(CASINO, "T 5 7 6 4 T", seats=2)

    assert not advise(situation_of(current, 0, shoe_of(cards_of("T 5 7 6 4" + " T" * 5)))).is_exact
    assert advise(situation_of(current, 0, shoe_of(cards_of("T 5 7 6 4" + " T" * 6)))).is_exact


def test_a_split_that_the_last_cards_cannot_supply_has_a_plausible_value():
    current = played(CASINO, "T T T T")

    advice = advise(situation_of(current, 0, shoe_of(cards_of("T T T T T T"))))

    assert not advice.is_exact
    assert -1 < advice.values[Move.SPLIT] < advice.values[Move.STAND]


def random_table(chooser):
    """Any rules, on a shoe that is often far thinner and poorer than the game would allow."""
    rules = chooser.choice([PARTY, DUEL, *[random_rules(chooser)] * 6])
    full = Shoe.full(rules.decks)
    ranks = chooser.sample("A23456789TJQK", chooser.choice([1, 2, 3, 13]))
    pool = [card for card in full.sorted_cards() if card.rank in ranks]
    left = chooser.sample(pool, min(len(pool), chooser.choice([4, 6, 10, 16, 40, 400])))
    shoe = shoe_of(left, rules.decks)
    behind = chooser.sample(shoe.discards.sorted_cards(), shoe.discards.size)
    return shoe, dealt(rules, (*left, *behind, *DECK), chooser.randint(1, min(rules.max_seats, 3)))


@pytest.mark.parametrize("seed", range(10))
def test_any_decision_of_any_round_gets_a_sound_grade(seed):
    chooser = random.Random(seed)
    for shoe, current in (random_table(chooser) for _ in range(15)):
        while not current.is_finished:
            seat = chooser.choice(current.waiting_seats)
            offered = current.offered_moves(seat, chooser.choice([None, None, None, 0]))
            move = Move.SPLIT if Move.SPLIT in offered else chooser.choice(offered)
            situation = situation_of(current, seat, shoe)
            result = grade(situation, move, offered)

            assert min(situation.unseen) >= 0
            assert tuple(result.advice.values) == current.legal_moves(seat)
            assert {result.best, result.chart_move} <= set(offered)
            assert (result.cost > 0) == (result.verdict is not Verdict.BEST)
            check_advice(result.advice, situation)
            current = current.play(move, seat)


def check_advice(advice, situation):
    # What a dealer's natural gives back of each stake that was added to the original bet.
    spared = advice.dealer_natural * situation.rules.original_bets_only
    if_added = spared * (not situation.holds_first_bet)
    limits = {Move.DOUBLE: 2, Move.SPLIT: 8}
    assert all(abs(value) <= limits.get(move, 1) + 1e-9 for move, value in advice.values.items())
    assert all(0 <= getattr(advice, field.name) <= 1 for field in fields(advice) if field.type is float)
    assert advice.stand_win + advice.stand_push + advice.stand_lose == pytest.approx(1)
    assert advice.double_win + advice.double_push + advice.double_lose == pytest.approx(1)
    if Move.STAND in advice.values:
        assert advice.values[Move.STAND] == pytest.approx(
            advice.stand_win - advice.stand_lose + if_added, abs=1e-9
        )
    if Move.DOUBLE in advice.values:
        assert advice.values[Move.DOUBLE] == pytest.approx(
            2 * (advice.double_win - advice.double_lose) + spared + if_added, abs=1e-9
        )

import pytest

from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO
from blackjack_app.domain.shoe import Shoe
from blackjack_app.odds import Verdict, ask, grade, situation_of

from .stacking import cards_of, played, shoe_of

FREE_MOVES = (Move.HIT, Move.STAND, Move.SURRENDER)


@pytest.mark.parametrize(
    ("move", "verdict"),
    [(Move.STAND, Verdict.BEST), (Move.HIT, Verdict.CHART), (Move.DOUBLE, Verdict.MISTAKE)],
)
def test_following_the_chart_is_no_mistake_when_the_cards_favour_another_move(move, verdict):
    rich_in_tens = ask(CASINO, "T 2", "3", "10,10,10,10,10,10,10,10,10,70")

    result = grade(rich_in_tens, move)

    assert (result.verdict, result.best, result.chart_move) == (verdict, Move.STAND, Move.HIT)
    assert result.cost == result.advice.values[Move.STAND] - result.advice.values[move]
    assert str(result.cell) == "hard-12-3"


@pytest.mark.parametrize(
    ("hand", "move", "cell", "out_of_reach"),
    [("6 5", Move.HIT, "hard-11-6", Move.DOUBLE), ("8 8", Move.STAND, "hard-16-6", Move.SPLIT)],
)
def test_a_move_that_the_bankroll_cannot_cover_is_not_held_against_anyone(hand, move, cell, out_of_reach):
    result = grade(ask(CASINO, hand, "6"), move, FREE_MOVES)

    assert (result.verdict, result.best, result.chart_move, result.cost) == (Verdict.BEST, move, move, 0)
    assert (str(result.cell), result.advice.best) == (cell, out_of_reach)


def test_a_move_that_ties_for_best_is_best():
    # The dealer has 20, so 16 loses whether it stands or busts.
    result = grade(ask(CASINO, "T 6", "T", "0,0,0,0,0,0,0,0,0,9"), Move.HIT, (Move.HIT, Move.STAND))

    assert (result.verdict, result.best, result.cost) == (Verdict.BEST, Move.HIT, 0)


@pytest.mark.parametrize(
    ("shoe", "move", "verdict"),
    [
        (Shoe.full(6), Move.DECLINE, Verdict.BEST),
        (Shoe.full(6), Move.INSURE, Verdict.MISTAKE),
        (shoe_of(cards_of("9 A 7 5 K K")), Move.DECLINE, Verdict.CHART),
        (shoe_of(cards_of("9 A 7 5 K K")), Move.INSURE, Verdict.BEST),
    ],
)
def test_the_chart_never_insures_but_the_cards_may(shoe, move, verdict):
    result = grade(situation_of(played(CASINO, "9 A 7 5"), 0, shoe), move)

    assert (result.verdict, result.chart_move, result.cell) == (verdict, Move.DECLINE, None)


def test_a_move_that_was_not_offered_is_refused():
    with pytest.raises(RefusalError) as caught:
        grade(ask(CASINO, "6 5", "6"), Move.DOUBLE, FREE_MOVES)

    assert (caught.value.reason, caught.value.facts["allowed"]) == (RuleViolation.MOVE_ILLEGAL, FREE_MOVES)


def test_what_cannot_or_must_happen_has_a_chance_of_exactly_0_or_1():
    assert grade(ask(CASINO, "6 5", "T"), Move.HIT).advice.player_bust == 0
    assert grade(ask(CASINO, "T 6", "7", "0,0,0,0,0,3,3,1,3,7"), Move.HIT).advice.player_bust == 1

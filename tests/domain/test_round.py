import pytest

from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.moves import Move, Outcome
from blackjack_app.domain.round import Phase, deal, resume
from blackjack_app.domain.rules import rules_for
from blackjack_app.domain.settlement import known_result, settle
from tests.support.refusals import refused


def played(ranks, moves="", *, game="casino", bets=(10_000,), **options):
    """Deal `ranks` (the suit is of no account) and make `moves`."""
    cards = parse_cards(" ".join(rank + "S" for rank in ranks.split()))
    return resume(deal(rules_for(game, options), bets, cards), map(Move, moves.split()))


def duel(ranks, moves=""):
    return played(ranks, moves, game="duel", bets=[0])


def profits(finished):
    return [seat.profit for seat in settle(finished)]


def outcomes(finished):
    return [hand.outcome for seat in settle(finished) for hand in seat.hands]


def legal(current):
    return " ".join(current.legal_moves())


@pytest.mark.parametrize(
    ("cards", "total", "is_soft"),
    [
        ("AS 6S", 17, True),
        ("AS 6S KS", 17, False),
        ("AS AH", 12, True),
        ("KS QS 2S", 22, False),
        ("", 0, False),
    ],
)
def test_an_ace_counts_11_while_the_hand_stays_at_21_or_less(cards, total, is_soft):
    hand = HandState(parse_cards(cards))

    assert (hand.total, hand.is_soft) == (total, is_soft)


@pytest.mark.parametrize(
    ("game", "hands", "dealer"),
    [("casino", ["2S 5S", "3S 6S"], "4S 7S"), ("party", ["2S 3S", "4S 5S"], "6S 7S")],
)
def test_deal_order(game, hands, dealer):
    dealt = played("2 3 4 5 6 7", game=game, bets=[1000, 1000])

    assert [str(seat.hands[0].hand) for seat in dealt.seats] == hands
    assert str(dealt.dealer) == dealer


def test_the_hole_card_is_not_shown_until_the_end():
    assert str(played("T 6 9 K 5").shown_dealer) == "6S"
    assert [card.rank for card in played("T 6 9 K 5").shown_cards] == ["T", "9", "6"]
    assert str(duel("T 9 6 K 5").shown_dealer) == ""
    assert str(played("T 6 9 K 5", "stand").shown_dealer) == "6S KS 5S"


def test_only_the_casino_stands_on_21_by_itself():
    assert played("T T 5 7 6", "hit").is_finished
    assert legal(played("T 5 T 7 6", "hit", game="party")) == "hit stand"
    assert legal(duel("A K T 7")) == "hit stand"


def test_a_duel_tie_is_a_win_and_a_bust_loses_without_a_draw():
    assert outcomes(duel("T 8 9 9", "stand")) == [Outcome.WIN]
    assert outcomes(duel("T 2 T 6 K", "stand")) == [Outcome.WIN]
    assert str(duel("T 8 2 3 K 9", "hit").dealer) == "2S 3S"


def test_a_dealt_21_is_ordinary_for_the_duel_dealer_too():
    assert outcomes(duel("5 6 A K T", "hit stand")) == [Outcome.WIN]


@pytest.mark.parametrize(("hit_soft_17", "profit"), [(False, 10_000), (True, -10_000)])
def test_dealer_draws_on_soft_17_only_where_the_rules_say_so(hit_soft_17, profit):
    assert profits(played("T 6 8 A 4", "stand", hit_soft_17=hit_soft_17)) == [profit]


@pytest.mark.parametrize(("pays", "profit"), [("3:2", 1501), ("6:5", 1201), ("1:1", 1001)])
def test_a_natural_is_paid_rounded_down(pays, profit):
    assert profits(played("A 9 K 9", bets=[1001], blackjack_pays=pays)) == [profit]


def test_insurance_costs_half_rounded_down_and_pays_two_to_one():
    assert profits(played("9 A 9 K", "insure", bets=[1001])) == [1000 - 1001]


@pytest.mark.parametrize(
    ("ranks", "double_on", "may_double"),
    [
        ("A 6 9 9", "any", True),
        ("5 6 4 9", "9-11", True),
        ("A 6 8 9", "9-11", False),
        ("6 6 6 9", "10-11", False),
    ],
)
def test_double_on(ranks, double_on, may_double):
    assert (Move.DOUBLE in played(ranks, double_on=double_on).legal_moves()) is may_double


def test_the_bet_limit_binds_the_first_bet_only():
    assert profits(played("5 T 6 7 T", "double", bets=[100_000_000])) == [200_000_000]


def test_ten_valued_cards_split_and_a_split_hand_cannot_surrender():
    assert legal(played("K 6 Q 9")) == "hit stand double split surrender"
    assert legal(played("K 6 Q 9 5", "split")) == "hit stand double"


@pytest.mark.parametrize("max_hands", [1, 2, 3, 4])
def test_splitting_stops_at_max_hands(max_hands):
    current = played("8 6 8 9 8 8 8", "split " * (max_hands - 1), max_hands=max_hands)

    assert len(current.seats[0].hands) == max_hands
    assert Move.SPLIT not in current.legal_moves()


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ({}, ""),
        ({"resplit_aces": True}, "stand split"),
        ({"resplit_aces": True, "max_hands": 2}, ""),
        ({"hit_split_aces": True}, "hit stand double"),
        ({"hit_split_aces": True, "resplit_aces": True}, "hit stand double split"),
    ],
)
def test_split_aces_that_draw_another_ace(options, moves):
    assert legal(played("A 9 A 9 A 5", "split", **options)) == moves


def test_without_a_hole_card_there_is_no_surrender_and_insurance_settles_last():
    insured = played("T A 6 T K", "insure", peek=False)

    assert legal(insured) == "hit stand double"
    assert profits(insured.play(Move.HIT)) == [0]


def test_a_dealers_late_natural_beats_a_drawn_21():
    assert outcomes(played("T T 5 6 A", "hit", peek=False)) == [Outcome.LOSE]


def test_seats_answer_insurance_in_any_order_and_keep_their_steps():
    dealt = played("T 9 A T 9 7", bets=[2000, 4000])

    early = dealt.play(Move.INSURE, 1)
    answered = early.play(Move.DECLINE)

    assert (early.phase, early.waiting_seats, early.legal_moves(1)) == (Phase.INSURANCE, (0,), ())
    assert (early.step_of(0), early.idle_move) == (1, Move.DECLINE)
    assert resume(dealt, early.moves) == early
    assert (answered.moves, answered.step_of(0), answered.idle_move) == (
        (Move.DECLINE, Move.INSURE),
        3,
        Move.STAND,
    )
    assert [seat.insurance for seat in answered.seats] == [0, 2000]


def test_a_seat_cannot_move_out_of_turn():
    with refused(RuleViolation.MOVE_ILLEGAL):
        played("T 9 6 T 9 7", bets=[1000, 1000]).play(Move.HIT, 1)


@pytest.mark.parametrize(("funds", "moves"), [(9_999, "hit stand surrender"), (10_000, None), (None, None)])
def test_only_moves_that_the_funds_cover_are_offered(funds, moves):
    dealt = played("8 6 8 9")

    assert " ".join(dealt.offered_moves(0, funds)) == (moves or legal(dealt))


def test_a_natural_is_known_to_have_won_only_after_the_dealers_check():
    def known(current):
        result = known_result(current, current.seats[0].hands[0])
        return result and (result.outcome, result.profit)

    two = {"bets": [1000, 1000]}
    assert known(played("A K 9 9 T 7", game="party", **two)) == (Outcome.BLACKJACK, 1500)
    assert known(played("A 9 A K 9 7", **two)) is None
    assert known(played("A 9 T K 9", peek=False, **two)) is None


def test_a_deal_that_cannot_be_made_is_refused():
    with refused(RuleViolation.SEAT_COUNT):
        played("2 " * 30, bets=[1000] * 8)
    with refused(RuleViolation.BET_NOT_TAKEN):
        played("2 3 4 5", game="duel")
    with refused(RuleViolation.CARDS_RAN_OUT):
        played("2 3 4")


def test_the_hand_to_play_follows_the_splits():
    assert played("8 A 8 6").hand_to_play == 0
    assert played("8 6 8 6 T T", "split stand").hand_to_play == 1


@pytest.mark.parametrize(("option", "against"), [("none", ""), ("ten", "6 K"), ("any", "6 K A")])
def test_early_surrender_goes_by_the_up_card(option, against):
    def offers(up):
        dealt = played(f"T {up} 6", "decline" * (up == "A"), peek=False, early_surrender=option)
        return Move.SURRENDER in dealt.legal_moves()

    assert [up for up in "6KA" if offers(up)] == against.split()


def test_early_surrender_saves_half_the_bet_from_a_natural_and_is_a_first_move_only():
    early = {"peek": False, "early_surrender": "any"}

    assert profits(played("T K 6 A", "surrender", **early)) == [-5_000]
    assert profits(played("T A 6 K", "insure surrender", **early)) == [5_000]
    assert legal(played("T K 2 3", "hit", **early)) == "hit stand"
    assert legal(played("8 K 8 7", "split", **early)) == "hit stand double"


@pytest.mark.parametrize(
    ("ranks", "moves", "by_hand"),
    [
        ("5 K 6 9 A", "double", [-10_000]),
        ("T K 2 Q A", "double", [-10_000]),
        ("T K 6 Q A", "hit", [-10_000]),
        ("8 K 8 8 3 9 7 Q 4 Q A", "split split double hit double", [-10_000, 0, 0]),
        ("A K Q A", "", [0]),
        ("T K 6 A", "surrender", [-5_000]),
        ("8 K 8 T 7 Q 9", "split stand hit", [-10_000, -10_000]),
        ("5 K 6 9 5 6", "double", [-20_000]),
    ],
)
def test_with_original_bets_only_a_natural_takes_one_bet(ranks, moves, by_hand):
    (seat,) = settle(played(ranks, moves, peek=False, original_bets_only=True, early_surrender="ten"))

    assert ([hand.profit for hand in seat.hands], seat.profit) == (by_hand, sum(by_hand))


@pytest.mark.parametrize(
    ("up", "move", "is_known"), [("K", "double", False), ("K", "hit", True), ("9", "double", True)]
)
def test_a_bust_hands_loss_is_not_told_while_some_of_it_may_come_back(up, move, is_known):
    current = played(f"T 5 {up} 2 5 Q", move, bets=[1_000] * 2, peek=False, original_bets_only=True)

    assert (known_result(current, current.seats[0].hands[0]) is not None) == is_known


@pytest.mark.parametrize(
    ("ranks", "moves", "options", "by_hand", "dealers_cards"),
    [
        ("2 T 2 6 2 3 3", "hit hit hit", {}, [10_000], 2),
        ("2 T 2 6 2 T K", "hit hit hit", {}, [-10_000], 2),
        ("2 T 2 6 2 3 3 5", "hit hit hit stand", {"charlie": 6}, [-10_000], 3),
        ("2 T 2 6 2 2 3 3 T 5", "split hit hit hit stand", {}, [10_000, -10_000], 3),
        ("2 T 2 2 3 3 6", "hit hit hit", {"peek": False}, [10_000], 2),
        ("2 T 2 2 3 3 A", "hit hit hit", {"peek": False}, [-10_000], 2),
    ],
)
def test_a_charlie_is_over_and_loses_only_to_a_natural(ranks, moves, options, by_hand, dealers_cards):
    finished = played(ranks, moves, **{"charlie": 5, **options})

    assert [hand.profit for hand in settle(finished)[0].hands] == by_hand
    assert len(finished.dealer.cards) == dealers_cards


def test_a_charlie_is_shown_as_won_once_the_dealer_has_checked():
    two = {"bets": [1_000] * 2, "charlie": 5}
    checked = played("2 9 T 2 9 T 2 3 3", "hit hit hit", **two)
    unchecked = played("2 9 T 2 9 2 3 3", "hit hit hit", peek=False, **two)

    assert known_result(checked, checked.seats[0].hands[0]).profit == 1_000
    assert known_result(unchecked, unchecked.seats[0].hands[0]) is None

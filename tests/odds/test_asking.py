import pytest

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import CASINO, DUEL, PARTY
from blackjack_app.odds import Situation, Unanswerable, advise, ask

from .stacking import casino


@pytest.mark.parametrize(
    "hand",
    ["10 6", "t 6", "K 6", "T,6", "T6", "106", "Kh 6d", "kh6d", " q, 6 ", "１０，６", "ｊ\u3000６", "10♥️ 6♣"],
)
def test_a_hand_is_read_however_it_is_written(hand):
    assert ask(CASINO, hand, "a") == Situation(CASINO, (10, 6), 1, (23, 24, 24, 24, 24, 23, 24, 24, 24, 95))


@pytest.mark.parametrize(
    "unseen", ["1,2,3,4,0,1,2,3,4,15", "1 2 3 4 0 1 2 3 4 15", "１, 2, 3,4,0,1,2,3,4,１５"]
)
def test_counts_are_read_with_commas_or_spaces(unseen):
    assert ask(PARTY, "T 6", "5", unseen).unseen == (1, 2, 3, 4, 0, 1, 2, 3, 4, 15)


def test_blank_fields_count_as_left_out():
    assert ask(DUEL, "T 6", " ", "") == Situation(DUEL, (10, 6), None, (4, 4, 4, 4, 4, 3, 4, 4, 4, 15))


def test_21_has_moves_where_the_player_is_still_asked():
    assert advise(ask(PARTY, "7 7 7", "T")).values[Move.HIT] == -1


def refusal_of(*arguments):
    with pytest.raises(RefusalError) as caught:
        ask(*arguments)
    return caught.value.reason, caught.value.facts


@pytest.mark.parametrize(
    ("rules", "hand", "up", "reason", "facts"),
    [
        (CASINO, "T x", "5", "CARD_UNKNOWN", {"card": "x"}),
        (CASINO, "16", "5", "CARD_UNKNOWN", {"card": "16"}),
        (CASINO, "T 6", "11", "CARD_UNKNOWN", {"card": "11"}),
        (CASINO, "T 6\0", "5", "CARD_UNKNOWN", {"card": "6\\x00"}),
        (CASINO, "", "5", "HAND_TOO_SHORT", {"count": 0}),
        (CASINO, "K", "5", "HAND_TOO_SHORT", {"count": 1}),
        (PARTY, "AAAAA", "5", "CARD_TOO_OFTEN", {"card": "A", "count": 5, "limit": 4, "decks": 1}),
        (casino(decks=1), "2222", "2", "CARD_TOO_OFTEN", {"card": "2", "count": 5, "limit": 4, "decks": 1}),
        (CASINO, "T 6 K", "5", "HAND_BUST", {"total": 26}),
        (PARTY, "A K", "5", "HAND_NATURAL", {}),
        (CASINO, "7 7 7", "5", "HAND_STANDS_ON_21", {}),
        (CASINO, "T 6", None, "UP_MISSING", {}),
        (CASINO, "T 6", "5 5", "UP_TOO_MANY", {"count": 2}),
        (DUEL, "T 6", "5", "UP_NOT_SHOWN", {"game": "duel"}),
        (CASINO, "A" * 121, "5", "INPUT_TOO_LONG", {"field": "hand", "limit": 120}),
    ],
)
def test_bad_cards_are_refused_with_their_cause(rules, hand, up, reason, facts):
    assert refusal_of(rules, hand, up) == (Unanswerable[reason], facts)


@pytest.mark.parametrize(
    ("unseen", "reason", "facts"),
    [
        ("1,2,3", "COUNTS_NOT_TEN", {"count": 3}),
        ("1,1,1,1,1,1,1,1,1,1,1", "COUNTS_NOT_TEN", {"count": 11}),
        ("1,,1,1,1,1,1,1,1,1", "COUNT_MISSING", {"card": "2"}),
        ("-1,1,1,1,1,1,1,1,1,1", "COUNT_NEGATIVE", {"card": "A"}),
        ("1,1,1,1,1,1,1,1,1,1.5", "COUNT_UNREADABLE", {"card": "T", "text": "1.5"}),
        ("1,1,1,1,1,4,1,1,1,1", "COUNT_TOO_LARGE", {"card": "6", "count": 4, "limit": 3}),
        ("0,0,0,0,0,0,0,0,0,0", "UNSEEN_TOO_FEW", {"pips": 0, "needed": 21}),
        ("0,1,0,0,0,0,0,0,2,0", "UNSEEN_TOO_FEW", {"pips": 20, "needed": 21}),
        ("0,0,0,0,0,0,0,0,0,9", "UNSEEN_ONLY_NATURAL", {}),
        ("9" * 121, "INPUT_TOO_LONG", {"field": "unseen", "limit": 120}),
    ],
)
def test_bad_counts_are_refused_with_their_cause(unseen, reason, facts):
    assert refusal_of(PARTY, "T 6", "A", unseen) == (Unanswerable[reason], facts)

import hashlib
import hmac
from collections import Counter

import pytest

from blackjack_app.domain.cards import DECK, format_cards
from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.rules import CASINO, DUEL, rules_for
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe, commitment, parse_seed, pick_below
from tests.support.refusals import refused

SECRET = bytes(range(32))


def shuffled(shoe, *, secret=SECRET, number=1, seeds=("abc",)):
    return ShuffledShoe(shoe, secret=secret, number=number, seeds=seeds)


def test_the_commitment_is_the_documented_bytes():
    rules = (
        "casino decks=6 hit_soft_17=false blackjack_pays=3:2 double_on=any double_after_split=true"
        " max_hands=4 resplit_aces=false hit_split_aces=false surrender=true peek=true penetration=0.75"
    )
    text = f"blackjack-commit-1\n{SECRET.hex()}\n{rules}\n5{'6' * 51}\n1{'0' * 51}"

    assert (
        commitment(SECRET, CASINO, Shoe.full(6).without(DECK[:1]))
        == hashlib.sha256(text.encode()).hexdigest()
    )


def test_the_shuffle_is_the_documented_bytes():
    message = f"blackjack-shuffle-1\n7\n616263,,{'하'.encode().hex()}\n0".encode()
    block, cards = hmac.new(SECRET, message, hashlib.sha256).digest(), list(DECK)
    for place in range(8):
        other = place + int.from_bytes(block[4 * place : 4 * place + 4]) % (52 - place)
        cards[place], cards[other] = cards[other], cards[place]

    assert shuffled(Shoe.full(1), number=7, seeds=["abc", "", "하"])[:8] == cards[:8]


def test_the_commitment_changes_with_the_secret_the_rules_and_the_shoe():
    full = Shoe.full(1)
    variants = [(SECRET, DUEL, full), (b"x", DUEL, full), (SECRET, rules_for("party"), full)]

    assert len({commitment(*each) for each in [*variants, (SECRET, DUEL, full.without(DECK[:1]))]}) == 4


def test_the_shuffle_changes_with_the_secret_the_round_and_each_seed():
    changes = [
        {},
        {"secret": b"x"},
        {"number": 2},
        {"seeds": ["a", "bc"]},
        {"seeds": ["ab", "c"]},
        {"seeds": ["a,bc"]},
    ]

    assert len({format_cards(shuffled(Shoe.full(1), **change)[:12]) for change in changes}) == len(changes)


def test_the_deal_goes_on_from_the_discards_and_then_from_a_spare_deck():
    cards = list(shuffled(Shoe.full(1).without(DECK[:30])))

    assert Counter(cards[:22]) == Counter(DECK[30:])
    assert Counter(cards[22:52]) == Counter(DECK[:30])
    assert Counter(cards[52:]) == Counter(DECK)


def test_words_that_would_favour_low_numbers_are_skipped():
    highest_fair = 2**32 - 2**32 % 52 - 1

    assert pick_below(52, iter([highest_fair + 1, 2**32 - 1, 3])) == 3
    assert pick_below(52, iter([highest_fair])) == 51


def test_the_shoe_is_replaced_after_the_round_that_reaches_the_penetration():
    full = Shoe.full(1)

    assert full.after_round(DECK[:38], 0.75).size == 14
    assert full.after_round(DECK[:39], 0.75).is_full
    assert full.after_round(DECK[:4], 0).is_full
    assert full.after_round(DECK * 2, 0.85).is_full


def test_the_shoe_is_replaced_if_it_has_under_8_cards_for_each_seat_and_the_dealer():
    shoe = Shoe.full(1).without(DECK[:28])

    assert shoe.ready_for(2) == Shoe.from_digits(1, shoe.digits)
    assert shoe.ready_for(3).is_full
    assert set(shuffled(shoe, seeds=["", "", ""])[:24]) & set(DECK[:28])


@pytest.mark.parametrize("seed", ["x" * 65, "a\nb", "\x00"])
def test_a_seed_is_short_visible_text(seed):
    assert parse_seed(" 행운 7 ") == "행운 7"
    with refused(RuleViolation.SEED_UNUSABLE):
        parse_seed(seed)


@pytest.mark.parametrize(
    ("decks", "seats", "penetration"), [(6, 1, 0.75), (2, 7, 0.75), (2, 1, 0.8), (1, 3, 0.5)]
)
def test_the_shuffle_point_is_the_most_cards_left_that_bring_a_new_shoe(decks, seats, penetration):
    shoe = Shoe.full(decks)
    gone = shoe.capacity - shoe.shuffle_point(seats, penetration)

    after = [shoe.after_round(shoe.sorted_cards()[:count], penetration) for count in (gone - 1, gone)]

    assert [each.ready_for(seats).is_full for each in after] == [False, True]

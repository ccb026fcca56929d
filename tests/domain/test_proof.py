import json
from dataclasses import replace
from itertools import islice

import pytest

from blackjack_app.domain.cards import DECK, format_cards
from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.proof import Chains, Unproven, check_shuffle, verify_script
from blackjack_app.domain.round import deal
from blackjack_app.domain.rules import CASINO, rules_for
from blackjack_app.domain.settlement import settle
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe, commitment, random_words
from tests.support.refusals import refused
from tests.support.vectors import EXPORT, SECRET, VECTORS

ONE_DECK = rules_for("casino", {"decks": 1})


def exported(rules=CASINO, shoe=None, number=1, **extra):
    shoe = shoe or Shoe.full(rules.decks)
    play = deal(rules, [1_000], ShuffledShoe(shoe, secret=SECRET, number=number, seeds=["abc"]))
    while not play.is_finished:
        play = play.play(play.idle_move)
    sealed = {"secret": SECRET.hex(), "commitment": commitment(SECRET, rules, shoe)}
    return {
        "game": rules.game.value,
        "rules": rules.options,
        "seats": [{"name": "ara", "bet": 1_000, "seed": "abc", "profit": settle(play)[0].profit}],
        "cards": format_cards(play.cards),
        "moves": [move.value for move in play.moves],
        "proof": {"format": 1, "number": number, "shoe": shoe.digits, **sealed},
        **extra,
    }


def chained(*scripts):
    chains = Chains()
    for script in scripts:
        chains.add(1, verify_script(script))
    return chains.links


@pytest.mark.parametrize("place", range(4))
def test_the_documented_vectors_hold(place):
    vector = VECTORS[place]
    game, *options = vector["rules"].split()
    rules = rules_for(game, dict(option.split("=") for option in options))
    shoe, number, seeds = (
        Shoe.from_digits(rules.decks, vector["shoe"]),
        int(vector["number"]),
        vector["seeds"],
    )
    cards = ShuffledShoe(shoe, secret=SECRET, number=number, seeds=json.loads(seeds))
    words = islice(random_words(SECRET, number, json.loads(seeds)), 8)
    spans = {key: map(int, key.split()[1].split("-")) for key in vector if key.startswith("cards")}

    assert (str(rules), commitment(SECRET, rules, shoe)) == (vector["rules"], vector["commitment"])
    assert "".join(f"{word:08x}" for word in words) == vector["block 0"]
    assert spans
    for key, (first, last) in spans.items():
        assert format_cards(cards[first - 1 : last]) == vector[key]


def test_the_documented_export_verifies_and_is_pinned():
    proof = verify_script(json.loads(EXPORT))

    assert proof.commitment == "608db107ec0e142f9697d3d0fd8b2399a18651ae7d5fe31d7f281239973a25e7"
    assert format_cards(proof.cards) == "8D KD 7S 6S TS"


@pytest.mark.parametrize(
    ("part", "key", "value", "reason"),
    [
        ("proof", "format", 2, Unproven.FORMAT_UNKNOWN),
        ("proof", "secret", "ff" + SECRET.hex()[2:], Unproven.SECRET_DIFFERS),
        ("proof", "secret", SECRET.hex().upper(), Unproven.NOT_HEX),
        ("proof", "commitment", "0" * 64, Unproven.COMMITMENT_DIFFERS),
        ("proof", "shoe", "5" + "6" * 51, Unproven.SECRET_DIFFERS),
        ("proof", "shoe", "7" + "6" * 51, Unproven.SHOE_UNREADABLE),
        ("proof", "shoe", "6" * 51, Unproven.SHOE_UNREADABLE),
        ("proof", "number", 2, Unproven.SEEDS_DIFFER),
        ("rules", "blackjack_pays", "6:5", Unproven.COMMITMENT_DIFFERS),
        ("rules", "peek", False, Unproven.RULE_IMPOSSIBLE),
        ("seat", "seed", "abd", Unproven.SEEDS_DIFFER),
        ("seat", "seed", "\ud800", Unproven.SEEDS_DIFFER),
        ("seat", "seed", None, RuleViolation.SCRIPT_FIELD_MISSING),
        ("seat", "profit", 7, Unproven.PROFIT_DIFFERS),
    ],
)
def test_one_changed_field_is_refused(part, key, value, reason):
    script = exported()
    verify_script(script)
    (script["seats"][0] if part == "seat" else script[part])[key] = value

    with refused(reason):
        verify_script(script)


def test_each_changed_card_is_named():
    cards = exported()["cards"].split()
    for place, due in enumerate(cards):
        other = "AC" if due != "AC" else "AD"
        with refused(Unproven.CARD_DIFFERS, place=place + 1, card=other, due=due):
            verify_script(exported(cards=" ".join([*cards[:place], other, *cards[place + 1 :]])))


def test_a_card_burnt_after_the_round_is_refused():
    proof = verify_script(exported())

    with refused(Unproven.CARDS_LEFT_OVER, count=1):
        verify_script(exported(cards=format_cards(proof.shuffled[: len(proof.cards) + 1])))


def test_a_round_without_cards_has_only_its_commitment_to_check():
    proof = replace(verify_script(exported()), cards=())
    check_shuffle(proof)

    with refused(Unproven.SEAL_BROKEN):
        check_shuffle(replace(proof, secret=bytes(32)))


def test_only_an_object_is_a_round():
    with refused(RuleViolation.SCRIPT_NOT_OBJECT):
        verify_script([])


def test_consecutive_rounds_are_linked_in_either_order_and_a_gap_is_not():
    first = exported()
    second = exported(shoe=verify_script(first).remainder, number=2)

    assert (chained(first, second), chained(second, first), chained(first, exported(number=3))) == (1, 1, 0)


def test_a_card_that_leaves_the_shoe_between_rounds_is_named():
    left = verify_script(exported()).remainder

    with refused(Unproven.SHOE_CHANGED, card="AC", count=left.counts[0] - 1):
        chained(exported(), exported(shoe=left.without(DECK[:1]), number=2))


def test_the_rules_cannot_change_between_rounds():
    with refused(Unproven.RULES_CHANGED):
        chained(exported(), exported(ONE_DECK, number=2))


def test_an_early_new_shoe_is_accepted_only_where_idle_seats_could_have_needed_it():
    assert chained(exported(ONE_DECK, mode="live"), exported(ONE_DECK, number=2)) == 1
    with refused(Unproven.SHOE_REPLACED):
        chained(exported(ONE_DECK, mode="solo"), exported(ONE_DECK, number=2))
    with refused(Unproven.SHOE_REPLACED):
        chained(exported(mode="live"), exported(number=2))

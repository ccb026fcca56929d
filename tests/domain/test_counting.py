import pytest

from blackjack_app.domain.cards import DECK, parse_cards
from blackjack_app.domain.counting import SYSTEMS, Count, count_of, system_named
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.rules import CASINO, PARTY
from blackjack_app.domain.shoe import Shoe


def test_hi_lo_tags_from_ace_to_king():
    assert [SYSTEMS["hi-lo"].tag(card) for card in DECK[::4]] == [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1]


def test_the_count_takes_in_the_discards_and_the_cards_shown():
    low_cards_gone = Shoe.full(1).without(DECK[4:28])

    count = count_of(low_cards_gone, parse_cards("KS AH"))

    assert (count.running, count.unseen_cards, count.true) == (18, 26, 36)


def test_only_ko_is_unbalanced():
    assert [str(system) for system in SYSTEMS.values() if not system.is_balanced] == ["ko"]


@pytest.mark.parametrize(("decks", "start"), [(1, 0), (2, -4), (6, -20)])
def test_ko_starts_low_and_ends_every_shoe_on_four(decks, start):
    shoe = Shoe.full(decks)

    assert count_of(shoe, system=SYSTEMS["ko"]).running == start
    assert count_of(shoe.without(DECK), DECK * (decks - 1), SYSTEMS["ko"]).running == 4


def test_halves_counts_in_halves():
    assert count_of(Shoe.full(6), parse_cards("5S 5H 9D"), SYSTEMS["halves"]).running == 2.5


@pytest.mark.parametrize(
    ("system", "running", "unseen", "expected"),
    [("hi-lo", -1, 260, -1), ("hi-lo", 5, 104, 2), ("hi-lo", 6, 104, 3), ("ko", -7, 104, -7)],
)
def test_play_goes_by_the_true_count_rounded_down_or_by_an_unbalanced_running_count(
    system, running, unseen, expected
):
    assert Count(running, unseen, SYSTEMS[system]).to_play_by == expected


@pytest.mark.parametrize(("unseen", "judged"), [(116, [104]), (117, [104, 130]), (118, [130]), (5, [26])])
def test_by_eye_the_decks_left_go_to_the_nearest_half(unseen, judged):
    assert [count.unseen_cards for count in Count(3, unseen).by_eye] == judged


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("HiLo", "hi-lo"),
        (" K-O ", "ko"),
        ("Hi-Opt II", "hi-opt-2"),
        ("hi_opt_1", "hi-opt-1"),
        ("Omega 2", "omega-2"),
    ],
)
def test_a_system_is_found_as_people_write_it(typed, name):
    assert system_named(typed) is SYSTEMS[name]


def test_an_unknown_system_is_refused_by_name():
    with pytest.raises(RefusalError) as refused:
        system_named("red seven")

    assert (refused.value.reason, refused.value.facts["system"]) == (
        RuleViolation.SYSTEM_UNKNOWN,
        "red seven",
    )


def test_a_game_can_be_counted_unless_it_shuffles_for_every_round():
    assert (CASINO.is_countable, PARTY.is_countable) == (True, False)


def test_a_count_can_be_read_exactly_or_by_eye():
    # 6 over 2.1 decks, and over 2.
    assert Count(6, 110).readings == (2, 3)
    assert Count(6, 110, SYSTEMS["ko"]).readings == (6,)


def test_only_halves_has_halves():
    assert [str(system) for system in SYSTEMS.values() if system.has_halves] == ["halves"]


def test_the_tray_may_be_read_before_the_cards_on_the_felt_are_in_it():
    # The tray shows 3 decks left, and with the 12 cards on the felt there are 2.5.
    assert Count(8, 133, on_felt=12).readings == (3, 2)

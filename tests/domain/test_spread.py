import pytest

from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.errors import Broken
from blackjack_app.domain.spread import FLAT, Spread, parse_spread, parse_units, telling_counts, usual_spread
from tests.support.refusals import refused


def read(text):
    return parse_spread(text, HI_LO, 6)


def test_a_bet_holds_up_to_the_next_count_and_the_first_for_all_below():
    spread = read("-1:0,0:1,3:6")

    assert [spread.units_at(count) for count in (-30, -1, 0, 2, 3, 30)] == [0, 0, 1, 1, 6, 6]
    assert spread.top == 6


@pytest.mark.parametrize(
    "text",
    [
        "1:1,2:4,3:8",
        "-5:1, 0:1, +2:4, +3:8, +4:8,",
        "3:8 2:4 1:1",
        "TC 1 = 1 unit; TC 2 = 4 units; TC 3+ = 8 units",
        "−1：１，２：４，３：８",
        "1:1\n2:4.0\n3:8\n3:8",
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(text):
    assert str(read(text)) == "1:1,2:4,3:8"


@pytest.mark.parametrize("text", ["1-12", " 1 – 12 ", "1―12", "1 to 12 units", "1~12배", "１－１２", "1..12"])
def test_two_bets_are_the_usual_ramp_between_them(text):
    assert str(read(text)) == "1:1,2:3,3:6,4:9,5:12"


def test_a_ramp_from_nothing_sits_out_until_the_edge_comes():
    assert str(read("0-8")) == "1:0,2:2,3:4,4:6,5:8"


@pytest.mark.parametrize("text", ["1", "0:1", "1-1", "-3:1,4:1"])
def test_one_bet_is_flat(text):
    assert read(text) == FLAT


def test_the_usual_ramp_follows_the_scale_of_the_system():
    def first_raise_and_top(name):
        steps = usual_spread(SYSTEMS[name], 6).steps
        return steps[1][0], steps[-1][0]

    assert first_raise_and_top("hi-lo") == (2, 5)
    assert first_raise_and_top("zen") == (4, 9)
    assert first_raise_and_top("ko") == (-4, 7)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=str)
@pytest.mark.parametrize("decks", [1, 8])
def test_a_spread_reads_back_from_its_text(system, decks):
    spread = usual_spread(system, decks, top=12)

    assert (spread.units_at(-99), spread.units_at(99)) == (1, 12)
    assert parse_spread(str(spread), system, decks) == spread


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", Broken.SPREAD_UNREADABLE),
        ("1,2,4,8", Broken.SPREAD_UNREADABLE),
        ("1:1,two:4", Broken.SPREAD_UNREADABLE),
        ("1:12", Broken.SPREAD_OR_RATIO),
        ("12-1", Broken.SPREAD_FALLS),
        ("0:0,3:0", Broken.SPREAD_NEVER_BETS),
        ("0", Broken.SPREAD_NEVER_BETS),
        ("0:1,2:4,2:5", Broken.SPREAD_COUNT_REPEATED),
        ("0:1,100:4", Broken.SPREAD_COUNT_TOO_FAR),
        ("0:1,2:-4", Broken.SPREAD_BET_NEGATIVE),
        ("-1-12", Broken.SPREAD_BET_NEGATIVE),
        ("0:1,2:1.5", Broken.SPREAD_BET_NOT_WHOLE),
        ("1-10000", Broken.SPREAD_BET_TOO_LARGE),
        ("1-" + "9" * 900, Broken.SPREAD_BET_TOO_LARGE),
        ("1:1," * 300, Broken.SPREAD_TOO_LONG),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_no_spread_is_refused_with_its_cause(text, reason):
    with refused(reason):
        read(text)


def test_a_spread_without_steps_cannot_be_built():
    with refused(Broken.SPREAD_NEVER_BETS):
        Spread.of({})


def test_one_bet_is_read_as_in_a_list():
    assert parse_units(" ４ units") == 4
    with refused(Broken.SPREAD_BET_NOT_WHOLE):
        parse_units("four")


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=str)
def test_the_telling_counts_take_in_the_usual_ramp(system):
    counts = telling_counts(system, 6)

    assert all(count in counts for count, _ in usual_spread(system, 6, top=12).steps)
    assert telling_counts(HI_LO, 6) == range(-2, 8)

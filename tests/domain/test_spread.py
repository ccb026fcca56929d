import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_app.core.errors import explain
from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.spread import FLAT, Spread, telling_counts, usual_spread
from blackjack_app.domain.spread_notation import parse_spread, parse_units, read_spread, without_doubt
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
        ("", RuleViolation.SPREAD_UNREADABLE),
        ("1,2,4,8", RuleViolation.SPREAD_UNREADABLE),
        ("1:1,two:4", RuleViolation.SPREAD_UNREADABLE),
        ("1:12", RuleViolation.SPREAD_OR_RATIO),
        ("TC+2: 4 units", RuleViolation.SPREAD_LACKS_LEAST_BET),
        ("+2:4", RuleViolation.SPREAD_LACKS_LEAST_BET),
        ("3: $100", RuleViolation.SPREAD_LACKS_LEAST_BET),
        ("2x150", RuleViolation.SPREAD_SEVERAL_HANDS),
        ("$25 - 2 × $150", RuleViolation.SPREAD_SEVERAL_HANDS),
        ("1:1, 4: 2 hands of 6", RuleViolation.SPREAD_SEVERAL_HANDS),
        ("1 unit to $300", RuleViolation.SPREAD_MIXES_MEASURES),
        ("$0-$0", RuleViolation.SPREAD_NEVER_BETS),
        ("$" + "9" * 900, RuleViolation.AMOUNT_TOO_LONG),
        ("12-1", RuleViolation.SPREAD_FALLS),
        ("0:0,3:0", RuleViolation.SPREAD_NEVER_BETS),
        ("0", RuleViolation.SPREAD_NEVER_BETS),
        ("0:1,2:4,2:5", RuleViolation.SPREAD_COUNT_REPEATED),
        ("0:1,100:4", RuleViolation.SPREAD_COUNT_TOO_FAR),
        ("0:1,2:-4", RuleViolation.SPREAD_BET_NEGATIVE),
        ("-1-12", RuleViolation.SPREAD_BET_NEGATIVE),
        ("0:1,2:1.5", RuleViolation.SPREAD_BET_NOT_WHOLE),
        ("1-10000", RuleViolation.SPREAD_BET_TOO_LARGE),
        ("1-" + "9" * 900, RuleViolation.SPREAD_BET_TOO_LARGE),
        ("1:1," * 300, RuleViolation.SPREAD_TOO_LONG),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_no_spread_is_refused_with_its_cause(text, reason):
    with refused(reason):
        read(text)


def test_a_spread_without_steps_cannot_be_built():
    with refused(RuleViolation.SPREAD_NEVER_BETS):
        Spread.of({})


def test_one_bet_is_read_as_in_a_list():
    assert parse_units(" ４ units") == 4
    with refused(RuleViolation.SPREAD_BET_NOT_WHOLE):
        parse_units("four")


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=str)
def test_the_telling_counts_take_in_the_usual_ramp(system):
    counts = telling_counts(system, 6)

    assert all(count in counts for count, _ in usual_spread(system, 6, top=12).steps)
    assert telling_counts(HI_LO, 6) == range(-2, 8)


@pytest.mark.parametrize("text", ["12:1", "12 to 1", "12 : 1 spread", "1 unit - 12 units"])
def test_a_ratio_is_a_ramp(text):
    assert read(text) == read("1-12")


@pytest.mark.parametrize(
    ("text", "units", "unit"),
    [
        ("$25-$300", "1-12", 25),
        ("$25.00 to 300", "1-12", 25),
        ("100 € – 1 200 €", "1-12", 100),
        ("₩10,000~₩120,000", "1-12", 10_000),
        ("1만원~12만원", "1-12", 10_000),
        ("5k-60k", "1-12", 5_000),
        ("£15-£100", "3-20", 5),
        ("0:$0, 1:$500, 3:$1,000, 4:$2,000", "0:0,1:1,3:2,4:4", 500),
        ("$50", "1", 50),
    ],
)
def test_bets_in_money_name_their_unit(text, units, unit):
    written = read_spread(text)

    assert (str(written), written.unit, read(text)) == (units, unit, read(units))


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("TC ≤ +1: 1 Unit, TC +2: 2 Units, TC +5+: 12 Units", "1:1,2:2,5:12"),
        ("TC<2=1u; TC>=2=4u; TC>4=8u", "1:1,2:4,5:8"),
        ("≤-1:0, ≤2:1, ≥3:6", "-1:0,0:1,3:6"),
        ("true count 1 or less: 1, true count 2 and up: 8", "1:1,2:8"),
        ("TC 1 이하: 1유닛, TC 2 이상: 8유닛", "1:1,2:8"),
        ("1:1x 2:4x", "1:1,2:4"),
    ],
)
def test_a_table_of_bets_is_read_as_it_is_printed(text, steps):
    assert str(read(text)) == steps


def test_a_lone_step_asks_for_the_bet_below_it():
    with refused(RuleViolation.SPREAD_LACKS_LEAST_BET, count="+2", below="1"):
        read("TC+2: 4 units")


@pytest.mark.parametrize(
    ("text", "unit", "is_in_doubt"),
    [
        ("25-300", 25, True),
        ("1:0,2:50,3:100", 25, True),
        ("25-300", 10, False),
        ("25-300", 1, False),
        ("25-300 units", 25, False),
        ("$25-$300", 25, False),
    ],
)
def test_bare_numbers_could_be_money_only_in_steps_of_the_unit(text, unit, is_in_doubt):
    assert read_spread(text).could_be_money(unit) is is_in_doubt


BETS = st.dictionaries(st.integers(-99, 99), st.integers(0, 1_000), max_size=12)


@given(BETS.filter(lambda bets: any(bets.values())).map(Spread.of), st.integers(1, 5))
def test_whatever_was_stored_reads_back_and_leaves_no_doubt(spread, unit):
    text = without_doubt(str(spread), unit)

    assert read(str(spread)) == read(text) == spread
    assert not read_spread(text).could_be_money(unit)


PIECES = [*"0129-+:=,. x$€만k≤>", "tc", "to", "units", "000", "9" * 45]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_spread_or_a_refusal_with_a_message(text):
    try:
        spread = read(text)
    except RefusalError as refusal:
        message = explain(refusal)
    else:
        message = str(spread)

    assert "%(" not in message


def test_a_change_between_two_spreads_carries_over_to_a_third():
    changed = read("1:1,2:4,3:8").with_change(read("1-12"), read("-2:0,-1:1,2:3,3:6,4:9,5:12"))

    assert (str(changed), changed.least) == ("-2:0,-1:1,2:4,3:8", 1)

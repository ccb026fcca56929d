import pytest

from blackjack_app.domain.counting import HI_LO, SYSTEMS
from blackjack_app.domain.errors import RefusalError
from blackjack_app.strategy.forms.counting import parse_count

HALVES = SYSTEMS["halves"]


@pytest.mark.parametrize("typed", ["2.5", "+2,5", "2½", "2 ½", " +2 1/2 ", "２．５", "2.50", "+ 2,5"])
def test_a_half_is_read_however_it_is_written(typed):
    assert parse_count(typed, HALVES) == 2.5


@pytest.mark.parametrize(
    ("typed", "count"), [("−½", -0.5), ("-.5", -0.5), ("-1/2", -0.5), ("-0", 0), ("3.", 3)]
)
def test_small_and_negative_counts(typed, count):
    assert f"{parse_count(typed, HALVES):g}" == f"{count:g}"


@pytest.mark.parametrize("typed", ["", "21/2", "1,000", "2.5.1", "2¼", "½2", "nan", "1e1", "9" * 5000])
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(RefusalError) as refused:
        parse_count(typed, HALVES)

    assert refused.value.reason.name == "COUNT_NOT_HALVES"


def test_a_system_of_whole_tags_takes_no_half():
    assert parse_count("2,0", HI_LO) == 2
    with pytest.raises(RefusalError) as refused:
        parse_count("2½", HI_LO)

    assert refused.value.reason.name == "COUNT_NOT_WHOLE"

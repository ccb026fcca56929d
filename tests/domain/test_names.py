import unicodedata

import pytest

from blackjack_app.domain.errors import RuleViolation
from blackjack_app.domain.names import PlayerName, parse_names
from tests.support.refusals import refused


@pytest.mark.parametrize(
    "text",
    [
        "하늘,bom",
        " 하늘 , bom ,",
        "하늘，bom",
        "하늘、bom",
        "하늘\r\n\r\nbom\n",
        "\ufeff하늘,,bom",
        unicodedata.normalize("NFD", "하늘,bom"),
    ],
)
def test_a_list_is_read_as_people_type_it(text):
    assert parse_names(text) == ("하늘", "bom")


@pytest.mark.parametrize("name", ["<b>x</b>", "ㅋㅋ", "=1+1", "🂡", "가" * 20])
def test_an_odd_name_is_kept_as_it_is(name):
    assert PlayerName(name) == name


def test_length_is_counted_after_composing():
    assert PlayerName(unicodedata.normalize("NFD", "각" * 20)) == "각" * 20


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" ", RuleViolation.NAME_EMPTY),
        ("a" * 21, RuleViolation.NAME_TOO_LONG),
        ("a b", RuleViolation.NAME_HAS_SPACE),
        ("a\u3000b", RuleViolation.NAME_HAS_SPACE),
        ("a,b", RuleViolation.NAME_HAS_COMMA),
        *(
            (name, RuleViolation.NAME_HAS_INVISIBLE)
            for name in ("a\u200bb", "\u3164", "a\x00", "a\u202e", "a\ud800")
        ),
        *((name, RuleViolation.NAME_IS_DEALERS) for name in ("Dealer", "ＤＥＡＬＥＲ", "딜러")),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_for_its_cause(name, reason):
    with refused(reason):
        PlayerName(name)


def test_names_at_a_table_differ_by_more_than_case():
    with refused(RuleViolation.NAME_REPEATED, name="ARA"):
        parse_names("ara, bom, ARA")


@pytest.mark.parametrize(("text", "offer"), [("박 과장", "박과장"), (" Mary\u3000Jo  Ann ", "MaryJoAnn")])
def test_a_name_with_spaces_is_offered_without_them(text, offer):
    with refused(RuleViolation.NAME_HAS_SPACE, offer=offer):
        PlayerName(text)


@pytest.mark.parametrize("text", ["딜 러", "a, b", "a b" * 11])
def test_no_name_is_offered_that_would_be_refused_in_turn(text):
    with refused(RuleViolation.NAME_HAS_SPACE_AND_MORE):
        PlayerName(text)

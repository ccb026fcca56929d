import json

import pytest

from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.script import play_script
from blackjack_app.domain.script_file import MAX_ARRAY_LENGTH, read_scripts
from tests.support.refusals import refused

SCRIPT = {
    "game": "party",
    "seats": [{"name": "ara", "bet": 10000}],
    "cards": "TH 9H 7S 9C 2D",
    "moves": ["stand"],
}
RESULT = {
    "dealer": {"cards": "7S 9C 2D", "total": 18, "profit": -10000},
    "seats": [{"name": "ara", "profit": 10000, "hands": [{"cards": "TH 9H", "total": 19, "outcome": "win"}]}],
}
LINE = json.dumps(SCRIPT)


def read(text):
    return [
        each.reason if isinstance(each, RefusalError) else each for each in read_scripts(text.splitlines())
    ]


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"cards": "10h 9h 7s 9c 2d AS"},
        {"cards": "10♥, 9♥️, ７Ｓ, 9C, 2D"},
        {"moves": [" Stand"]},
        {"rules": None},
    ],
)
def test_a_script_gives_its_result_however_it_is_spelled(change):
    assert play_script(SCRIPT | change) == RESULT


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": None}, RuleViolation.SCRIPT_FIELD_MISSING),
        ({"cards": ["TH"]}, RuleViolation.SCRIPT_FIELD_TYPE),
        ({"seats": ["ara"]}, RuleViolation.SCRIPT_FIELD_TYPE),
        ({"seats": [{"name": "ara", "bet": True}]}, RuleViolation.SCRIPT_FIELD_TYPE),
        ({"seats": [{"name": "ara", "bet": 1000.5}]}, RuleViolation.SCRIPT_FIELD_TYPE),
        ({"seats": [{"name": "ara"}]}, RuleViolation.BET_MISSING),
        ({"seats": []}, RuleViolation.SEAT_COUNT),
        ({"cards": "TH 9H 7S 9X"}, RuleViolation.CARD_UNKNOWN),
        ({"cards": "TH 9H 7S 9C 2D TH"}, RuleViolation.CARD_TOO_OFTEN),
        ({"cards": "TH 9H 7S 9C"}, RuleViolation.CARDS_RAN_OUT),
        ({"moves": []}, RuleViolation.MOVES_MISSING),
        ({"moves": ["stand", "stand"]}, RuleViolation.MOVES_LEFT_OVER),
        ({"moves": ["fold"]}, RuleViolation.MOVE_UNKNOWN),
        ({"moves": ["double"]}, RuleViolation.MOVE_ILLEGAL),
    ],
)
def test_a_script_that_breaks_a_rule_is_refused_for_its_cause(change, reason):
    with refused(reason):
        play_script(SCRIPT | change)


def test_a_script_is_an_object():
    with refused(RuleViolation.SCRIPT_NOT_OBJECT):
        play_script([SCRIPT])


def test_a_spare_deck_allows_one_more_copy():
    assert play_script(SCRIPT | {"cards": "TH 9H 7S 9C 2D TH", "spare_deck": True}) == RESULT


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{LINE}",
        f"\ufeff{LINE}\r\n\r\n   \t{LINE}  \r\n\r\n",
        json.dumps(SCRIPT, indent=2) + "\n" + json.dumps(SCRIPT, indent="\t").replace("\n", "\n\n"),
        json.dumps(SCRIPT, indent=0) + "\n" + LINE,
        json.dumps([SCRIPT, SCRIPT]),
        "\n\ufeff" + json.dumps([SCRIPT, SCRIPT], indent=2) + "\r\n\r\n",
        f"[\n{LINE},\n{LINE}\n]",
    ],
)
def test_scripts_are_found_however_the_file_was_saved(text):
    assert read(text) == [SCRIPT, SCRIPT]


def test_brackets_in_a_name_are_text():
    script = SCRIPT | {"seats": [{"name": '{["\\', "bet": 1000}]}

    assert read(json.dumps(script, indent=1)) == [script]


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        *((LINE[:cut], RuleViolation.SCRIPT_NOT_JSON) for cut in (1, 8, 17, 28, -1)),
        ("not json", RuleViolation.SCRIPT_NOT_JSON),
        ('{"bet": ' + "9" * 5000 + "}", RuleViolation.SCRIPT_NUMBER_TOO_LONG),
        ('{"profit": -' + "9" * 41 + "}", RuleViolation.SCRIPT_NUMBER_TOO_LONG),
        ('{"seats": [{"profit": 999, "profit": 0}]}', RuleViolation.SCRIPT_KEY_REPEATED),
        (" " * 70_000, RuleViolation.SCRIPT_TOO_LARGE),
        ("[" * 5000, RuleViolation.SCRIPT_TOO_LARGE),
        (json.dumps({"cards": "x" * 70_000}), RuleViolation.SCRIPT_TOO_LARGE),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_line_does_not_take_the_next_with_it(broken, reason):
    assert read(f"{broken}\n{LINE}\n{broken}") == [reason, SCRIPT, reason]


@pytest.mark.parametrize("text", ["", " \n", "[]", "[\n]"])
def test_an_empty_file_or_array_has_no_scripts(text):
    assert read(text) == []


@pytest.mark.parametrize("name", ["\ufffd", '],"{'])
def test_any_text_may_be_in_an_array(name):
    assert read(json.dumps([{"name": name}] * 2, ensure_ascii=False)) == [{"name": name}] * 2


def test_an_array_may_be_far_longer_than_a_script_but_not_endless():
    assert read(json.dumps([SCRIPT] * 2000)) == [SCRIPT] * 2000
    (refusal,) = read_scripts(["[", *["x" * (MAX_ARRAY_LENGTH // 100)] * 100])
    assert refusal.reason == RuleViolation.SCRIPT_TOO_LARGE


def test_a_broken_script_in_an_array_is_named_by_its_line():
    first, broken, last = read_scripts(["", "[", f"{LINE},", "", '{"bet": 1,', '"bet": 2},', LINE, "]"])

    assert (first, last) == (SCRIPT, SCRIPT)
    assert (broken.reason, broken.facts["line"]) == (RuleViolation.SCRIPT_KEY_REPEATED, 5)


def test_an_array_that_was_cut_short_does_not_pass_for_whole():
    assert RuleViolation.SCRIPT_NOT_JSON in read(f"[\n{LINE},\n{LINE}")

import json

import pytest

from tests.support.processes import casino

SIXTEEN = ("odds", "--hand", "T 6", "--up", "k")


def test_odds_prints_json_and_needs_no_data_folder_or_database(tmp_path):
    status, output, _ = casino(tmp_path / "data", *SIXTEEN, "--json", DATABASE_URL="nonsense", cold=True)

    answer = json.loads(output)
    assert (status, answer["best"], answer["exact"]) == (0, "surrender", True)
    expected = {"hit": -0.5347, "stand": -0.541, "double": -1.0694, "surrender": -0.5}
    assert answer["values"] == pytest.approx(expected, abs=1e-4)
    assert not (tmp_path / "data").exists()


def test_the_table_puts_the_best_move_first_and_owns_up_to_a_thin_shoe(tmp_path):
    _, output, _ = casino(tmp_path, *SIXTEEN, "--rule", "surrender=no", "--unseen", "0,0,0,0,0,0,0,0,0,2")

    lines = output.splitlines()
    assert lines[1].split() == ["stand", "-1.000000", "best"]
    assert "surrender" not in output
    assert "approximate" in lines[-1]


def test_edge_prints_the_value_for_the_rules_given(tmp_path):
    standard = json.loads(casino(tmp_path, "edge", "--json")[1])["value"]

    assert standard == pytest.approx(-0.0033, abs=5e-5)
    assert "House edge 1.69%" in casino(tmp_path, "edge", "--rule", "blackjack_pays=6:5")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("odds", "--hand", "AAAAA", "--up", "5", "--game", "party"), "A appears 5 times"),
        (("odds", "--hand", "T 6", "--up", "5", "--game", "duel"), "shows no card"),
        ((*SIXTEEN, "--unseen", "-1,4,4,4,4,4,4,4,4,4"), "A cannot be negative"),
        (("odds",), "--hand"),
        (("edge", "--rule", "decks"), "NAME=VALUE"),
        (("edge", "--rule", "6D S17", "--rule", "H17"), "“S17” and “H17” contradict"),
        (("indices", "--system", "red7"), "no counting system “red7”"),
        (("indices", "--game", "party"), "shuffled for every round"),
        (("edge", "--rule", "jokers=2"), "no option “jokers”"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(tmp_path, arguments, cause):
    status, output, errors = casino(tmp_path, *arguments)

    assert (bool(status), output, len(errors.splitlines())) == (True, "", 1)
    assert cause in errors


@pytest.mark.slow
def test_indices_are_printed_without_a_database(tmp_path):
    status, printed, _errors = casino(tmp_path, "indices", "--rule", "surrender=no", "--json")
    found = json.loads(printed)

    assert (status, found["insurance"]) == (0, 3)
    assert (
        found["plays"][0].items()
        >= {"cell": "hard-16-10", "below": "hit", "at_or_above": "stand", "index": 0}.items()
    )
    assert "running count" in casino(tmp_path, "indices", "--system", "KO", "--rule", "max_hands=1")[1]
    assert not (tmp_path / "casino.sqlite3").exists()

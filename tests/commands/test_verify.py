import json

import pytest

from tests.support.processes import casino
from tests.support.vectors import EXPORT


def test_an_export_verifies_without_a_data_folder_or_database(tmp_path):
    status, output, _ = casino(
        tmp_path / "data", "verify", "-", stdin=EXPORT.encode(), DATABASE_URL="nonsense", cold=True
    )

    assert (status, output.splitlines()[0]) == (0, "Rounds verified: 1")
    assert not (tmp_path / "data").exists()


def test_each_bad_round_is_named_and_the_others_are_still_checked(tmp_path):
    bare = json.dumps({**json.loads(EXPORT), "proof": None, "round": None})
    lines = [EXPORT.replace("8D KD", "8D KH"), "nonsense", EXPORT, bare]

    status, output, errors = casino(tmp_path, "verify", "-", stdin="\n".join(lines).encode())

    changed, broken, unproven = output.splitlines()
    assert changed == "Round 41 (entry 1): Card 2 is KH, but the shuffle deals KD there."
    assert broken.startswith("Entry 2: The script on line 2 is not valid JSON")
    assert unproven == "Entry 4: The script has no “proof”."
    assert (status, errors) == (1, "CommandError: 2 of 4 rounds failed the check, and 1 could not be read.\n")


@pytest.mark.parametrize(("name", "cause"), [("nowhere.jsonl", "Cannot read"), ("-", "no round")])
def test_bad_input_gives_one_line(tmp_path, name, cause):
    status, _, errors = casino(tmp_path, "verify", name)

    assert (status, cause in errors, len(errors.splitlines())) == (1, True, 1)


def test_the_csv_export_is_recognised_and_not_taken_for_cheating(tmp_path, guest):
    csv = guest.sit_solo().deal("T T T 9").move("stand").get("/history/export.csv").html

    status, output, errors = casino(tmp_path, "verify", "-", stdin=csv.encode())

    assert (status, output, "That is the CSV export" in errors) == (1, "", True)


def test_an_array_of_rounds_verifies(tmp_path):
    array = json.dumps([json.loads(EXPORT)], indent=2)

    assert casino(tmp_path, "verify", "-", stdin=array.encode())[1].startswith("Rounds verified: 1\n")


def test_an_export_verifies_with_the_replacement_character_in_a_seed(tmp_path, guest):
    guest.sit_solo("party").move("deal", seed="a\ufffdb")
    if "stand" in guest.moves:
        guest.move("stand")
    export = guest.get("/history/export.jsonl").html

    assert "\ufffd" in export
    assert casino(tmp_path, "verify", "-", stdin=export.encode())[0] == 0

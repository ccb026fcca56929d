import json

import pytest

from tests.support.processes import casino

SCRIPT = {"game": "duel", "seats": [{"name": "하늘"}], "cards": "KD 10h 7C KC", "moves": ["stand"]}
LINE = json.dumps(SCRIPT, ensure_ascii=False)
SEAT = {"name": "하늘", "profit": 0, "hands": [{"cards": "KD TH", "total": 20, "outcome": "win"}]}


@pytest.mark.slow_after_first
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_plays_and_needs_no_data_folder_or_database(tmp_path, encoding):
    path = tmp_path / "rounds.json"
    path.write_text(json.dumps(SCRIPT, indent=2, ensure_ascii=False), encoding, newline="\r\n")

    status, output, _ = casino(tmp_path / "data", "replay", path, DATABASE_URL="nonsense", cold=True)

    assert (status, json.loads(output)["seats"]) == (0, [SEAT])
    assert not (tmp_path / "data").exists()


def test_each_bad_script_gets_its_error_and_the_others_still_play(tmp_path):
    lines = [LINE.replace("stand", "split").encode(), b"x" * 500_000, LINE.encode()]

    status, output, errors = casino(tmp_path, "replay", "-", stdin=b"\n".join(lines))

    illegal, long, good = map(json.loads, output.splitlines())
    assert "“Split” is not allowed" in illegal["error"]
    assert "line 2 is longer" in long["error"]
    assert (good["seats"], status, len(errors.splitlines())) == ([SEAT], 1, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["nowhere.jsonl"], "Cannot read nowhere.jsonl"), (["-"], "no script"), ([], "required")],
)
def test_bad_input_gives_one_line(tmp_path, arguments, cause):
    status, _, errors = casino(tmp_path, "replay", *arguments)

    assert status != 0
    assert cause in errors
    assert len(errors.splitlines()) == 1


def test_blanks_do_not_hide_the_rest_of_a_line_that_is_too_long(tmp_path):
    lines = [" " * 200_000 + LINE, LINE + " " * 200_000 + LINE, LINE]

    _, output, _ = casino(tmp_path, "replay", "-", stdin="\n".join(lines).encode())

    assert ["is longer than" in line for line in output.splitlines()] == [True, True, False]


@pytest.mark.slow
@pytest.mark.parametrize("indent", [None, 2])
def test_a_long_array_plays(tmp_path, indent):
    array = json.dumps([SCRIPT] * 2000, indent=indent)

    status, output, _ = casino(tmp_path, "replay", "-", stdin=array.encode("utf-16"))

    assert (status, len(output.splitlines())) == (0, 2000)


@pytest.mark.parametrize("good_lines", [0, 1, 500])
def test_a_file_in_a_legacy_encoding_is_refused_at_its_line(tmp_path, good_lines):
    data = f"{LINE}\n".encode() * good_lines + LINE.encode("cp949")

    status, _, errors = casino(tmp_path, "replay", "-", stdin=data)

    assert (status, len(errors.splitlines())) == (1, 1)
    assert f"line {good_lines + 1} is not UTF-8" in errors


def test_the_output_is_utf_8_whatever_the_console(tmp_path):
    output = casino(tmp_path, "replay", "-", stdin=LINE.encode(), PYTHONIOENCODING="ascii")[1]

    assert json.loads(output)["seats"] == [SEAT]

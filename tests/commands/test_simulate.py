import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.processes import casino


def run(*arguments):
    call_command("simulate", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


def test_it_needs_no_database_and_takes_a_spread_that_starts_below_zero(tmp_path):
    arguments = ["--game", "duel", "--rounds", "10k", "--spread", "-1:0,0:2", "--json"]

    status, output, errors = casino(tmp_path / "none", "simulate", *arguments, cold=True)

    result = json.loads(output)
    assert (status, errors, (tmp_path / "none").exists()) == (0, "", False)
    assert (result["rounds"], result["value"]) == (10_000, pytest.approx(2 * result["counts"][0]["value"]))


def test_the_counts_are_for_one_unit_and_the_totals_for_the_spread():
    flat, ramp = (
        json.loads(run("--rounds", "200,000", "--json", *more)) for more in ([], ["--spread", "1-12"])
    )

    bets = {2: 3, 3: 6, 4: 9}
    values = (
        each["share"] * each["value"] * (12 if each["count"] >= 5 else bets.get(each["count"], 1))
        for each in flat["counts"]
    )
    assert ramp["counts"] == flat["counts"]
    assert sum(each["share"] for each in flat["counts"]) == pytest.approx(1)
    assert (ramp["spread"], ramp["value"]) == ("1:1,2:3,3:6,4:9,5:12", pytest.approx(sum(values)))


def test_a_losing_game_is_called_one():
    output = run("--rounds", "2e5", "--rule", "blackjack_pays=1:1")

    assert "A losing game." in output
    assert "ruin      100% with a bankroll of 1,000" in output
    assert "SCORE" not in output


def test_a_winning_game_has_its_figures():
    lines = run("--rounds", "1m", "--spread", "0-12").splitlines()

    assert {line.split()[0] for line in lines if line} >= {"bankroll", "N0", "SCORE", "best", "+1"}
    assert re.search(r"standard deviation [\d.]+ ± 0\.0\d+$", lines[4])
    assert re.match(r"ruin +\S+% \(\S+% to \S+%\)", lines[6])


def test_a_lucky_short_run_gets_no_score_and_no_best_spread():
    output = run("--rounds", "3000", "--seed", "1", "--spread", "1-12", "--rule", "penetration=0")

    assert "a round   +" in output
    assert ("Too close to call" in output, "SCORE" in output, "best" in output) == (True, False, False)


def test_a_game_that_cannot_be_counted_is_played_by_the_chart():
    result = json.loads(run("--rounds", "1", "--rule", "penetration=0", "--strategy", "indices", "--json"))

    assert (result["strategy"], result["rounds"]) == ("chart", 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--rounds 1e12", "--rounds must be from 1 to 10,000,000,000, not “1e12”."),
        ("--rounds many", "--rounds must be a whole number"),
        ("--bankroll 0", "--bankroll must be from 1 to"),
        ("--bankroll -5", "--bankroll must be from 1 to"),
        ("--workers 0", "--workers must be from 1 to 256"),
        ("--seats 8", "--seats must be from 1 to 7"),
        ("--game duel --seats 2", "at most 1, not 2"),
        ("--spread 0:1,2:-4", "A bet cannot be negative."),
        ("--spread 0:0", "sits out at every count"),
        ("--risk 100", "Write the risk in percent"),
        ("--system red-7", "There is no counting system"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(CommandError) as refusal:
        run(*arguments.split())

    assert cause in str(refusal.value)


def test_rules_and_bets_are_read_as_counters_write_them():
    asked = ("--rounds", "1", "--rule", "2d, h17", "--rule", "penetration = 1.5/2", "--spread", "$25-$300")

    result = json.loads(run(*asked, "--json"))

    assert {"decks=2", "hit_soft_17=true", "surrender=false", "penetration=0.75"} < set(
        result["rules"].split()
    )
    assert result["spread"] == "1:1,2:3,3:6,4:9,5:12"
    assert run(*asked).startswith("Read as: 2 decks")

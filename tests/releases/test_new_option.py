"""A rule option that is added later must leave all that was stored before it as it is."""

import json
import shutil
from pathlib import Path

import pytest

from blackjack_app.domain.rules import CASINO
from tests.support.processes import casino

CHECKOUT = Path(__file__).parents[2]
EXPORTS = sorted(Path(__file__).parent.glob("*/*/history.jsonl"))
MADE_UP = {
    "\n}\n\n# Those of format 1": '\n    "lucky_sevens": _SWITCH,',
    "\n    takes_options: bool = True": "\n    lucky_sevens: bool = False",
}


@pytest.fixture(scope="module")
def later_version(tmp_path_factory):
    """Runs `casino` from a copy of the source that has one more option."""
    folder = tmp_path_factory.mktemp("later")
    for part in ("blackjack_app", "casino"):
        shutil.copytree(CHECKOUT / part, folder / part)
    rules = folder / "blackjack_app/domain/rules.py"
    source = rules.read_text(encoding="utf-8")
    for place, line in MADE_UP.items():
        assert source.count(place) == 1
        source = source.replace(place, line + place)
    rules.write_text(source, encoding="utf-8")
    tables = folder / "blackjack_app/models/tables.py"
    column = "    lucky_sevens = models.BooleanField(default=False)\n    penetration = "
    tables.write_text(tables.read_text("utf-8").replace("    penetration = ", column), "utf-8")

    def run(*arguments, **options):
        return casino(folder, *arguments, PYTHONPATH=str(folder), PYTHONSAFEPATH="1", **options)

    return run


@pytest.mark.slow_after_first
@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: "-".join(path.parts[-3:-1]))
def test_a_released_export_still_verifies(later_version, export):
    status, output, _ = later_version("verify", export)

    assert (status, output.partition("\n")[0]) == (
        0,
        f"Rounds verified: {len(export.read_bytes().splitlines())}",
    )


@pytest.mark.slow
def test_the_option_is_in_the_rule_text_only_where_it_is_used(later_version):
    texts = [later_version("edge", "--rule", f"lucky_sevens={value}")[1] for value in ("false", "true")]

    assert [text.partition("\n")[0] for text in texts] == [
        f"rules  {CASINO}",
        f"rules  {CASINO} lucky_sevens=true",
    ]


def test_a_round_cannot_be_passed_off_as_played_with_it(later_version):
    script = json.loads(EXPORTS[0].read_bytes().splitlines()[0])
    script["rules"]["lucky_sevens"] = True

    assert "the hash differs" in later_version("verify", "-", stdin=json.dumps(script).encode())[1]

import json
from typing import Any

from django.core.management import CommandError, CommandParser

from blackjack_app.core.errors import explain
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.script import play_script
from blackjack_app.domain.script_file import read_scripts
from blackjack_app.management.base import CasinoCommand, lines_of


class Command(CasinoCommand):
    help = "Play round scripts, and print one line of JSON for each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", help="JSON scripts, one after another or in an array; - is standard input"
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        count = failures = 0
        with lines_of(file) as lines:
            for script in read_scripts(lines):
                result = _result_of(script)
                self.stdout.write(json.dumps(result, ensure_ascii=False))
                count += 1
                failures += "error" in result
        if not count:
            raise CommandError(f"There is no script in {'standard input' if file == '-' else file}.")
        if failures:
            raise CommandError(f"{failures} of {count} scripts could not be played; their lines say why.")


def _result_of(script: object) -> dict[str, Any]:
    if isinstance(script, RefusalError):
        return {"error": explain(script)}
    try:
        return play_script(script)
    except RefusalError as refusal:
        return {"error": explain(refusal)}

"""What our commands share."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.script_file import MAX_SCRIPT_LENGTH
from blackjack_app.wording.refusals import explain

_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")


class CasinoCommand(BaseCommand):
    """Bad input ends it with one line that names the cause."""

    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **options)
        if parser.called_from_command_line:
            parser.error = lambda message: parser.exit(2, f"{parser.prog}: {message}\n")  # type: ignore[method-assign]
        return parser

    def report(self, line: str) -> None:
        """Print a line, with escapes for what the console cannot show."""
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(line.encode(encoding, "backslashreplace").decode(encoding))

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except RefusalError as refusal:
            raise CommandError(explain(refusal)) from None
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Cannot use the database: {cause}.") from None


@contextmanager
def lines_of(name: str) -> Iterator[Iterator[str]]:
    """The lines of a file, or of standard input for `-`, however an editor saved them."""
    with ExitStack() as stack:
        try:
            source: BinaryIO = sys.stdin.buffer if name == "-" else stack.enter_context(Path(name).open("rb"))
        except OSError as error:
            raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
        buffered = io.BufferedReader(source)  # type: ignore[type-var]
        # Windows PowerShell redirects output as UTF-16.
        encoding = "utf-16" if buffered.peek(2)[:2] in _UTF_16_MARKS else "utf-8-sig"
        yield _bounded_lines(io.TextIOWrapper(buffered, encoding, errors="replace"))


def _bounded_lines(text: TextIO) -> Iterator[str]:
    """Cut a line that is too long for a script, without ever holding all of it."""
    limit = MAX_SCRIPT_LENGTH * 2
    while line := text.readline(limit):
        yield line
        while len(line) == limit and not line.endswith("\n"):
            line = text.readline(limit)

"""What our commands share."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from blackjack_app.core.errors import explain
from blackjack_app.domain.errors import RefusalError, RuleViolation
from blackjack_app.domain.script_file import MAX_ARRAY_LENGTH

_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")


class CasinoCommand(BaseCommand):
    """Bad input ends it with one line that names the cause."""

    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **options)
        if parser.called_from_command_line:
            parser.error = lambda message: parser.exit(2, f"{parser.prog}: {message}\n")  # type: ignore[method-assign]
        return parser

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
        yield _text_lines(io.TextIOWrapper(buffered, encoding))


def _text_lines(text: TextIO) -> Iterator[str]:
    lines_read = 0
    try:
        for line in _bounded_lines(text):
            lines_read += 1
            yield line
    except UnicodeDecodeError as error:
        # The decoder reads ahead of the lines that it has handed out.
        lines_ahead = error.object[: error.start].count(b"\n")
        raise RefusalError(RuleViolation.SCRIPT_NOT_TEXT, line=lines_read + lines_ahead + 1) from None


def _bounded_lines(text: TextIO) -> Iterator[str]:
    """Cut a line that is too long even for an array, without ever holding all of it."""
    limit = MAX_ARRAY_LENGTH + 1
    while line := text.readline(limit):
        yield line
        while len(line) == limit and not line.endswith("\n"):
            line = text.readline(limit)

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.core.management import CommandError, CommandParser

from blackjack_app.core.errors import explain
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.proof import Chains, Proof, verify_script
from blackjack_app.domain.script_file import read_scripts
from blackjack_app.management.base import CasinoCommand, lines_of


class Command(CasinoCommand):
    help = "Check exported rounds against their commitments. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a history exported as JSON Lines; - is standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        chains, count, failures, unreadable, unseeded = Chains(), 0, 0, 0, 0
        with lines_of(file) as lines:
            for count, script in enumerate(read_scripts(_unless_csv(lines)), 1):
                try:
                    unseeded += not any(_verified(script, chains).seeds)
                except RefusalError as refusal:
                    self.stdout.write(f"{_title(script, count)}: {explain(refusal)}")
                    failures += 1
                    unreadable += isinstance(script, RefusalError)
        if not count:
            raise CommandError(f"There is no round in {'standard input' if file == '-' else file}.")
        if failures:
            unread = f", and {unreadable:,} could not be read" if unreadable else ""
            raise CommandError(f"{failures - unreadable:,} of {count:,} rounds failed the check{unread}.")
        self.stdout.write(f"Rounds verified: {count:,}")
        self.stdout.write(f"Shoes followed from the round before: {chains.links:,}")
        self.stdout.write(f"Committed to, but without a player's seed: {unseeded:,}")


def _unless_csv(lines: Iterator[str]) -> Iterator[str]:
    first = next(lines, "")
    if re.match(r'("?\w+"?[,;]){2}', first):
        raise CommandError(
            "That is the CSV export. The proofs are in the other one, “Export with proofs (JSON)”."
        )
    return chain([first], lines)


def _verified(script: object, chains: Chains) -> Proof:
    if isinstance(script, RefusalError):
        raise script
    proof = verify_script(script)
    if (table := _number_at(script, "table")) is not None:
        chains.add(table, proof)
    return proof


def _title(script: object, place: int) -> str:
    round_id = _number_at(script, "round")
    return f"Entry {place}" if round_id is None else f"Round {round_id} (entry {place})"


def _number_at(script: object, key: str) -> int | None:
    value = script.get(key) if isinstance(script, dict) else None
    return value if type(value) is int else None

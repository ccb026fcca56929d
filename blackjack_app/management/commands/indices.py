import json
from typing import Any

from django.core.management import CommandParser

from blackjack_app import odds
from blackjack_app.domain.counting import system_named
from blackjack_app.management.base import CasinoCommand
from blackjack_app.management.rule_arguments import add_rule_arguments, add_system_argument, read_rules

_GAIN_ROUNDS = 10_000


class Command(CasinoCommand):
    help = "Print a counting system's index plays, the one that gains most first."

    def add_arguments(self, parser: CommandParser) -> None:
        add_rule_arguments(parser)
        add_system_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules, system = read_rules(options, self.stdout), system_named(options["system"])
        indices = odds.indices(rules, system)
        if options["json"]:
            plays = [play.as_json() for play in indices.plays]
            found = {"system": system.name, "insurance": indices.insurance, "plays": plays}
            self.stdout.write(json.dumps(found))
            return
        count = "true count, rounded down" if system.is_balanced else "running count"
        self.stdout.write(f"rules   {rules}\nsystem  {system}, by the {count}\n")
        self.stdout.write(_row("cell", "below", "index", "at or above", f"units in {_GAIN_ROUNDS:,} rounds"))
        for play in indices.ranked:
            figures = (
                f"{play.index:+}" if play.index else "0",
                play.at_or_above,
                f"{play.gain * _GAIN_ROUNDS:.2f}",
            )
            note = f"  without {play.hidden_by}" if play.hidden_by else ""
            self.stdout.write(_row(str(play.cell or "insurance"), play.below, *figures) + note)


def _row(cell: str, below: str, index: str, at_or_above: str, gain: str) -> str:
    return f"{cell:<12}{below:<10}{index:>5}  {at_or_above:<13}{gain}"

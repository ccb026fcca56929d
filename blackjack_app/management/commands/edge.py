import json
from typing import Any

from django.core.management import CommandParser

from blackjack_app import odds
from blackjack_app.management.base import CasinoCommand
from blackjack_app.management.rule_arguments import add_rule_arguments, read_rules
from blackjack_app.strategy.text.rules import edge_text


class Command(CasinoCommand):
    help = "Print the value of a round off the top under best play, per unit of the first bet."

    def add_arguments(self, parser: CommandParser) -> None:
        add_rule_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rules = read_rules(options, self.stdout)
        value = odds.round_value(rules)
        if options["json"]:
            self.stdout.write(json.dumps({"value": value}))
            return
        self.stdout.write(f"rules  {rules}\nvalue  {value:+.6f}\n{edge_text(value, rules)}")

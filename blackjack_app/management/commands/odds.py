import json
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandParser

from blackjack_app import odds
from blackjack_app.management.base import CasinoCommand
from blackjack_app.management.rule_arguments import add_rule_arguments, read_rules

_APPROXIMATE = "These values are approximate: the shoe is so thin that it could run out."


class Command(CasinoCommand):
    help = "Print the value of each legal move, per unit of the first bet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--hand", required=True, help='your cards, such as "T 6", "8-8" or "Ace-5"')
        parser.add_argument("--up", help="the dealer's up card; a duel has none")
        parser.add_argument(
            "--unseen", metavar="COUNTS", help="ten counts (A, 2-9, ten-valued), the hole card among them"
        )
        add_rule_arguments(parser)

    def run_from_argv(self, argv: list[str]) -> None:
        # argparse would take "-1,4,..." for a flag, and hide that the count is negative.
        if "--unseen" in argv[:-1]:
            place = argv.index("--unseen")
            argv = [*argv[:place], f"--unseen={argv[place + 1]}", *argv[place + 2 :]]
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        rules = read_rules(options, self.stdout)
        advice = odds.advise(odds.ask(rules, options["hand"], options["up"], options["unseen"]))
        if options["json"]:
            self.stdout.write(
                json.dumps({"best": advice.best, "values": advice.values, "exact": advice.is_exact})
            )
            return
        self.stdout.write("\n".join(_table(advice)))


def _table(advice: odds.Advice) -> Iterator[str]:
    yield f"{'move':<10} {'value':>9}"
    for move, value in sorted(advice.values.items(), key=lambda item: (item[0] != advice.best, -item[1])):
        yield f"{move:<10} {value:+9.6f}" + ("  best" if move == advice.best else "")
    if not advice.is_exact:
        yield _APPROXIMATE

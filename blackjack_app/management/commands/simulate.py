import json
import os
import re
from typing import Any

from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from blackjack_app.domain.counting import system_named
from blackjack_app.domain.rules import MAX_SEATS
from blackjack_app.domain.spread_notation import parse_spread
from blackjack_app.lab.text import DEFAULT_PACE, MAX_PACE, parse_risk, parse_whole
from blackjack_app.management.base import CasinoCommand
from blackjack_app.management.rule_arguments import add_rule_arguments, add_system_argument, read_rules
from blackjack_app.management.simulation_report import Report
from blackjack_app.simulation import Setup, SimulationTotals, Strategy, WorkerError, simulate

# For each: its default, its least and its most.
_NUMBERS = {
    "rounds": (100_000_000, 1, 10_000_000_000),
    "seed": (0, 0, 2**64 - 1),
    "seats": (1, 1, MAX_SEATS),
    "bankroll": (1_000, 1, 1_000_000_000),
    "pace": (DEFAULT_PACE, 1, MAX_PACE),
    "workers": (0, 1, 256),
}


class Command(CasinoCommand):
    help = "Simulate a card counter, and print what a bet spread wins and risks."

    def add_arguments(self, parser: CommandParser) -> None:
        add_rule_arguments(parser)
        add_system_argument(parser)
        parser.add_argument(
            "--strategy",
            type=str.lower,
            choices=[each.value for each in Strategy],
            default=Strategy.CHART.value,
            help="chart by default",
        )
        parser.add_argument(
            "--spread", default="1", metavar="COUNT:UNITS,...", help="or a ramp such as 1-12; flat by default"
        )
        parser.add_argument("--rounds", metavar="N", help="100m by default")
        parser.add_argument("--seed", metavar="N", help="0 by default, as in the lab")
        parser.add_argument("--seats", metavar="N", help="at the table; the counter has the last")
        parser.add_argument("--bankroll", metavar="UNITS", help="1,000 by default")
        parser.add_argument(
            "--risk", default="5", metavar="PERCENT", help="to find a bankroll for; 5 by default"
        )
        parser.add_argument("--pace", metavar="N", help=f"rounds an hour; {DEFAULT_PACE} by default")
        parser.add_argument("--workers", metavar="N", help="one for each core by default")

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **options)
        # A spread may start with a negative count, which argparse would take for a flag.
        parser._negative_number_matcher = re.compile(r"-[0-9]")
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        rules, system = read_rules(options, self.stdout), system_named(options["system"])
        numbers = {name: _number(name, options[name]) for name in _NUMBERS}
        setup = Setup.asked_for(rules, system, Strategy(options["strategy"]), numbers["seats"])
        spread, risk = parse_spread(options["spread"], system, rules.decks), parse_risk(options["risk"])
        totals = _played(setup, numbers["rounds"], numbers["seed"], numbers["workers"] or _core_count())
        report = Report(setup, numbers["seed"], totals, spread, numbers["bankroll"], risk, numbers["pace"])
        self.stdout.write(json.dumps(report.as_json()) if options["json"] else "\n".join(report.lines()))


def _number(name: str, text: object) -> int:
    default, least, most = _NUMBERS[name]
    if text is None:
        return default
    return parse_whole(str(text), field=f"--{name}", least=least, most=most, example=default or 2)


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _played(setup: Setup, rounds: int, seed: int, workers: int) -> SimulationTotals:
    totals = SimulationTotals()
    # `disable=None` draws the bar only on a terminal.
    with tqdm(total=rounds, unit=" rounds", unit_scale=True, leave=False, disable=None) as bar:
        try:
            for chunk in simulate(setup, rounds, seed=seed, workers=workers):
                totals += chunk
                bar.update(chunk.rounds)
        except WorkerError as error:
            raise CommandError(f"A worker process failed. {error}") from None
    return totals

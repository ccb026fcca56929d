from typing import Any

from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from blackjack_app.core.errors import explain
from blackjack_app.management.base import CasinoCommand
from blackjack_app.records.audit import findings, row_counts, snapshot
from blackjack_app.records.services import repair_sums


class Command(CasinoCommand):
    help = "Recompute every balance, stake, payout, shuffle and score. Safe while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--repair", action="store_true", help="First mend the running sums and the seats' scores."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for table_id in repair_sums() if options["repair"] else ():
            self.stdout.write(f"Table {table_id}: its sums were worked out afresh.")
        problems = 0
        with snapshot():
            counts = row_counts()
            # `disable=None` draws the bar only on a terminal.
            with tqdm(total=sum(counts.values()), unit=" rows", disable=None, leave=False) as bar:
                for finding in findings(bar.update):
                    problem = finding.problem
                    bar.clear()
                    self.stdout.write(
                        f"{finding.row}: {problem if isinstance(problem, str) else explain(problem)}"
                    )
                    problems += 1
        checked = ", ".join(f"{name}: {count:,}" for name, count in counts.items())
        if problems:
            raise CommandError(f"Problems found: {problems:,} ({checked}).")
        self.stdout.write(f"Everything adds up ({checked}).")

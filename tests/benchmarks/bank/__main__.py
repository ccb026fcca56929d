"""Play through kills and restarts, then check that nothing was lost or done twice.

It starts its own servers and databases, and exits with 1 if anything was wrong.
"""

import argparse
import sys
import time
from contextlib import nullcontext

from tqdm import tqdm

from tests.benchmarks.harness import ENGINES, print_report
from tests.support.postgres import running_postgres

from .run import Plan, run_bank
from .sabotage import GUARDS

LEAST_CLIENTS = 5


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.bank", description=__doc__)
    parser.add_argument("--engine", choices=ENGINES, help="default: one after the other")
    for name in ("clients", "rounds", "kills", "restarts"):
        parser.add_argument(f"--{name}", type=int, default=getattr(Plan, name), help="default: %(default)s")
    parser.add_argument("--without", choices=GUARDS, help="take this guard out of a copy of the source")
    parser.add_argument("--machines", action="store_true", help="a data folder for each server, behind nginx")
    options = vars(parser.parse_args())
    if options["clients"] < LEAST_CLIENTS or options["rounds"] < 1:
        parser.error(f"it takes at least {LEAST_CLIENTS} clients and a round")
    engine = options.pop("engine")
    if options["machines"] and engine != "postgresql":
        parser.error("--machines needs --engine postgresql")
    return [engine] if engine else ENGINES, Plan(**options)


def passes(engine, plan):
    started = time.monotonic()
    with (
        running_postgres() if engine == "postgresql" else nullcontext() as postgres,
        tqdm(total=100, unit="%", disable=None, leave=False) as bar,
    ):
        counts, problems = run_bank(
            plan, postgres, lambda share: bar.update(min(int(share * 100), 100) - bar.n)
        )
    print_report(f"{engine}, {plan.clients} clients, {time.monotonic() - started:.0f} s", counts, problems)
    return not problems


if __name__ == "__main__":
    engines, plan = parse_options()
    verdicts = [passes(engine, plan) for engine in engines]
    sys.exit(0 if all(verdicts) else 1)

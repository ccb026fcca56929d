"""Make a site with the code of version 0.1.0, start this version on it, and compare what the two show.

It needs the repository's history, starts its own servers and databases, and exits with 1 if anything differs.
"""

import argparse
import sys
import time

from tests.benchmarks.harness import ENGINES, empty_site, print_report

from .run import run_upgrade

LEAST_ROUNDS = 200


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.upgrade", description=__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=100_000, help="default: %(default)s")
    parser.add_argument("--engine", choices=ENGINES, help="default: one after the other")
    options = parser.parse_args()
    if options.rounds < LEAST_ROUNDS:
        parser.error(f"rounds must be at least {LEAST_ROUNDS}")
    return [options.engine] if options.engine else ENGINES, options.rounds


def passes(engine, rounds):
    started = time.monotonic()
    with empty_site(engine) as (folder, url):
        counts, costs, problems = run_upgrade(folder, url, rounds)
    print_report(f"{engine}, {time.monotonic() - started:.0f} s", counts, problems, costs.items())
    return not problems


if __name__ == "__main__":
    engines, rounds = parse_options()
    verdicts = [passes(engine, rounds) for engine in engines]
    sys.exit(0 if all(verdicts) else 1)

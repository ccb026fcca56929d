"""The whole game here and in another checkout, solved turn about so that both meet the same machine."""

import subprocess
import sys
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from statistics import median

CHECKOUT = Path(__file__).parents[2]
# For each line of rules: the processor time of a game that is not cached, and its value.
SOLVER = """
import sys, time
from blackjack_app.domain.rules import rules_for
from blackjack_app.odds import round_value
for line in sys.stdin:
    rules = rules_for("casino", dict(option.split("=") for option in line.split()))
    start = time.process_time()
    value = round_value(rules)
    print(time.process_time() - start, value, flush=True)
"""
GAMES = [
    f"decks={decks} hit_soft_17={hits} surrender={surrender}"
    for hits, surrender, decks in product((False, True), (True, False), range(1, 9))
]


def solve(solver, game):
    print(game, file=solver.stdin, flush=True)
    return tuple(map(float, solver.stdout.readline().split()))


def report_against(release):
    """How many times as fast this checkout is, at the median."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    if not (release / "blackjack_app").is_dir():
        sys.exit(f"{release} is not a checkout.")
    with ExitStack() as stack:
        solvers = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", SOLVER], cwd=folder, **pipes))
            for folder in (release, CHECKOUT)
        ]
        runs = [[solve(solver, game) for solver in solvers] for game in GAMES]
    assert all(abs(theirs - ours) < 1e-9 for (_, theirs), (_, ours) in runs)
    seconds = [(theirs, ours) for (theirs, _), (ours, _) in runs]
    ratio = median(theirs / ours for theirs, ours in seconds)
    print(f"whole game ({len(runs)}): {ratio:.2f} times as fast as {release} at the median")
    for label, (theirs, ours) in (
        ("median", map(median, zip(*seconds, strict=True))),
        ("first, which builds the tables,", seconds[0]),
    ):
        print(f"  {label} {ours * 1000:.0f} ms against {theirs * 1000:.0f} ms")
    return ratio

"""Speed and memory of the odds engine: `python -m tests.benchmarks.odds [--every N] [--release FOLDER]`."""

import argparse
import gc
import platform
import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement, product
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from threadpoolctl import threadpool_info

from blackjack_app.domain.counting import SYSTEMS
from blackjack_app.domain.round import deal
from blackjack_app.domain.rules import CASINO, rules_for
from blackjack_app.domain.shoe import Shoe
from blackjack_app.odds import (
    advise,
    ask,
    cell_plays,
    chart,
    grade,
    indices,
    parse_cell,
    round_value,
    situation_of,
)

from .against_release import report_against
from .plain_recursion import PlainRecursion

RANKS = "A23456789T"
TARGET_RATIO = 100
TARGET_OVER_RELEASE = 2
MOST_GAMES_FOR_INDICES = 10
SLOW_CELLS = ("pair-2-2", "hard-12-2", "hard-16-10")


def timed(action, *arguments):
    """Milliseconds of processor time, which other programs on the machine disturb least, and the result."""
    start = time.process_time()
    result = action(*arguments)
    return (time.process_time() - start) * 1000, result


def first_hands(rules, *, pairs):
    hands = (hand for hand in combinations_with_replacement(RANKS, 2) if hand != ("A", "T"))
    wanted = (hand for hand in hands if (hand[0] == hand[1]) == pairs)
    return [ask(rules, " ".join(hand), up) for hand, up in product(wanted, RANKS)]


def time_both(situation):
    """The engine's and the recursion's time for one hand, each the best of three runs from nothing."""
    engine = [timed(advise, situation) for _ in range(3)]
    plain = []
    for _ in range(3):
        plain.append(timed(PlainRecursion(situation.up).values, situation.hand, situation.unseen))
        gc.collect()
    for move, value in plain[0][1].items():
        assert abs(value - engine[0][1].values[move]) < 1e-9, (situation, move)
    return min(run[0] for run in engine), min(run[0] for run in plain)


def report_hands(name, situations, every):
    engine, plain = zip(*map(time_both, situations[::every]), strict=True)
    ratio = median(plain) / median(engine)
    print(f"{name} ({len(engine)}): {ratio:.0f} times as fast at the median")
    for label, pick in (("median", median), ("worst", max)):
        print(f"  {label} {pick(engine):.2f} ms against {pick(plain):.0f} ms")
    return ratio


def decisions(rules, rounds):
    """The decisions of a player who follows the advice through one shoe after another."""
    shuffler, shoe = random.Random(1), Shoe.full(rules.decks)
    for _ in range(rounds):
        shoe = shoe.ready_for(1)
        current = deal(rules, [1_000], shuffler.sample(shoe.sorted_cards(), shoe.size))
        while not current.is_finished:
            move = advise(situation_of(current, 0, shoe)).best
            yield current, shoe, move
            current = current.play(move)
        shoe = shoe.after_round(current.cards, rules.penetration)


def grade_decision(current, shoe, move):
    return grade(situation_of(current, 0, shoe), move, current.legal_moves())


def report_grades():
    played = list(decisions(CASINO, 1_000))
    for name in ("cells not yet cached", "cells cached"):
        times = [timed(grade_decision, *decision)[0] for decision in played]
        print(
            f"grade, {name} ({len(times)}): median {median(times):.2f} ms,"
            f" 99th percentile {quantiles(times, n=100)[-1]:.1f} ms, worst {max(times):.1f} ms"
        )


def report_whole_game():
    times = [timed(round_value, rules_for("casino", {"decks": decks}))[0] for decks in (4, 5, 6, 7, 8)]
    print(f"whole game: {median(times):.0f} ms; chart once solved: {timed(chart, CASINO)[0]:.1f} ms")


def report_indices():
    """In whole games. Each set is timed from nothing, so it includes a whole game of its own."""
    ratios, cells = [], []
    for decks, system in zip((2, 3, 4, 5, 6, 7, 8), SYSTEMS.values(), strict=True):
        alike = {"decks": decks, "resplit_aces": True}
        game = timed(round_value, rules_for("casino", alike))[0]
        rules = rules_for("casino", {**alike, "surrender": False})
        ratios.append(timed(indices, rules, system)[0] / game)
        cells += [timed(cell_plays, rules, system, parse_cell(cell))[0] / game for cell in SLOW_CELLS]
    print(f"a set of indices ({len(ratios)}): median {median(ratios):.1f} games, worst {max(ratios):.1f}")
    print(f"one slow cell's ({len(cells)}): median {median(cells):.2f} games, worst {max(cells):.2f}")
    return median(ratios)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def fill_caches(rules):
    for situation in first_hands(rules, pairs=True) + first_hands(rules, pairs=False):
        grade(situation, advise(situation).best)


def report_memory():
    """Beside Django, fill every cache from eight threads."""
    import django
    from django.conf import settings
    from django.core.asgi import get_asgi_application

    apps = ("admin", "auth", "contenttypes", "messages", "sessions")
    settings.configure(INSTALLED_APPS=[f"django.contrib.{app}" for app in apps])
    django.setup()
    get_asgi_application()
    before = peak_megabytes()
    options = {"decks": range(1, 9), "hit_soft_17": (False, True), "peek": (False, True)}
    options |= {"surrender": (False, True), "max_hands": (2, 3, 4)}
    games = [
        rules_for("casino", dict(zip(options, each, strict=True))) for each in product(*options.values())
    ]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(round_value, games))
        list(pool.map(fill_caches, games[::11]))
    print(f"peak memory: {peak_megabytes():.0f} MB, of which Python, Django and NumPy take {before:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=3, metavar="N", help="time every Nth hand (default: 3)")
    parser.add_argument("--memory", action="store_true", help="measure memory only")
    parser.add_argument("--release", type=Path, help="only compare the whole game with this checkout")
    options = parser.parse_args()
    if options.release:
        is_met = report_against(options.release) >= TARGET_OVER_RELEASE
        return None if is_met else f"below the target of {TARGET_OVER_RELEASE} times"
    if options.memory:
        return report_memory()
    # In a process of its own and first, or the recursion's tables would count.
    subprocess.run([sys.executable, "-m", __spec__.name, "--memory"], check=True)
    first_grade = timed(grade, ask(CASINO, "2 2", "2"), "split")[0]
    threads = [pool["num_threads"] for pool in threadpool_info()]
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, BLAS threads {threads}")
    print(f"first grade of a process (2 2 against 2): {first_grade:.0f} ms")
    report_grades()
    report_whole_game()
    if report_indices() > MOST_GAMES_FOR_INDICES:
        return f"a set of indices takes over {MOST_GAMES_FOR_INDICES} games"
    non_pairs = report_hands("non-pairs", first_hands(CASINO, pairs=False), options.every)
    pairs = report_hands("pairs", first_hands(CASINO, pairs=True), options.every)
    return None if min(non_pairs, pairs) >= TARGET_RATIO else f"below the target of {TARGET_RATIO} times"


if __name__ == "__main__":
    sys.exit(main())

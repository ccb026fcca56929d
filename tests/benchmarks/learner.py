"""How many questions a simulated learner who forgets needs, under the schedule and under the earlier drill.

    python -m tests.benchmarks.learner [LEARNERS]

See docs/reference/practice-schedule.md for the model.
"""

import os
import sys
from datetime import UTC, datetime, timedelta
from math import exp
from random import Random
from statistics import median

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from blackjack_app import odds  # noqa: E402
from blackjack_app.domain.rules import CASINO  # noqa: E402
from blackjack_app.strategy.queries.grades import INSURANCE  # noqa: E402
from blackjack_app.training.drills.queries.mastery import reviewed  # noqa: E402
from blackjack_app.training.drills.queries.scheduling import pick_topic, topics_of  # noqa: E402

START = datetime(2026, 1, 1, 12, tzinfo=UTC)
DAY = timedelta(days=1)
SECONDS_A_QUESTION = 8
QUESTIONS_A_DAY = 50
MOST_DAYS = 400
TARGETS = (0.9, 0.95, 0.99)
SHARES = {str(cell): share for cell, share in odds.cell_shares(CASINO).items()}


class Learner:
    """Recalls a cell with a chance that halves over its half-life, and guesses otherwise.

    This is not the scheduler's own model of memory, so the schedule is not marked by its own assumptions.
    """

    # A guess prefers better moves: one that is worse by this share of the bet is e times less likely.
    SENSE = 0.1
    # A review after a day or more multiplies the half-life by up to this. One at once adds nothing.
    GROWTH = 3

    def __init__(self, first_half_life_days):
        self.first_half_life_days = first_half_life_days
        self.seen = {}
        self.guesses = {name: self._guess(share) for name, share in SHARES.items()}

    def _guess(self, share):
        """The chance that a guess is right, and what guessing costs in a round."""
        weights = {move: exp(value / self.SENSE) for move, value in share.values.items()}
        total = sum(weights.values())
        cost = sum(weight * share.cost_of(move) for move, weight in weights.items())
        return max(weights.values()) / total, cost / total

    def recall(self, name, now):
        if name not in self.seen:
            return 0.0
        at, half_life = self.seen[name]
        return 0.5 ** ((now - at) / DAY / half_life)

    def answer(self, name, now, chance):
        """Whether the answer is right. Either way, the learner is then shown the right one."""
        if name == INSURANCE:
            return True
        is_right = chance.random() < self.recall(name, now) or chance.random() < self.guesses[name][0]
        at, half_life = self.seen.get(name, (now, self.first_half_life_days))
        if is_right:
            half_life *= 1 + (self.GROWTH - 1) * min((now - at) / DAY, 1)
        self.seen[name] = now, half_life
        return is_right

    def share_of_value(self, now):
        """Of what the chart gains over guessing, how much the learner's play would gain."""
        lost = sum((1 - self.recall(name, now)) * cost for name, (_right, cost) in self.guesses.items())
        return 1 - lost / sum(cost for _right, cost in self.guesses.values())


class Scheduled:
    def __init__(self):
        self.memories = {}

    def choose(self, last, now, chance):
        return pick_topic(topics_of(CASINO), self.memories, last_topic=last, now=now, chance=chance)

    def note(self, name, is_right, now):
        self.memories[name] = reviewed(self.memories.get(name), is_right=is_right, at=now)


class EarlierDrill:
    """The choice of 0.1.0: four times in ten an open mistake, and else any cell, the close calls oftenest."""

    def __init__(self):
        self.history = []
        self.weights = {name: 1 / (share.lead + 0.03) for name, share in SHARES.items() if share.dealt}

    def choose(self, last, now, chance):
        if chance.random() < 0.4 and (missed := [name for name in self._open() if name != last]):
            return chance.choice(missed)
        names = [name for name in self.weights if name != last]
        return chance.choices(names, [self.weights[name] for name in names])[0]

    def note(self, name, is_right, now):
        self.history.append((name, is_right))

    def _open(self):
        owed = {}
        for name, is_right in self.history[-200:]:
            owed[name] = owed.get(name, 0) - 1 if is_right else 2
        return [name for name, count in owed.items() if count > 0]


def questions_needed(drill, seed, *, first_half_life_days=3, targets=TARGETS):
    """For each target, the questions asked when it is first met, a day after a sitting. At most the limit."""
    learner, chance, name, needed = Learner(first_half_life_days), Random(seed), "", {}
    for day in range(MOST_DAYS):
        for question in range(QUESTIONS_A_DAY):
            now = START + timedelta(days=day, seconds=question * SECONDS_A_QUESTION)
            name = drill.choose(name, now, chance)
            drill.note(name, learner.answer(name, now, chance), now)
        share = learner.share_of_value(START + (day + 1) * DAY)
        needed = {target: (day + 1) * QUESTIONS_A_DAY for target in targets if share >= target} | needed
        if len(needed) == len(targets):
            break
    return [needed.get(target, MOST_DAYS * QUESTIONS_A_DAY) for target in targets]


def main(learners=9):
    print(f"Questions to reach {TARGETS} of the chart's value: median (least-most) of {learners} learners")
    for days in (1, 3, 7):
        for drill in (EarlierDrill, Scheduled):
            runs = [questions_needed(drill(), seed, first_half_life_days=days) for seed in range(learners)]
            figures = (f"{median(each):.0f} ({min(each)}-{max(each)})" for each in zip(*runs, strict=True))
            print(f"first half-life {days} d", drill.__name__, *figures, sep="\t", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Says where the time of a solo move goes, by sampling Django's stack in this process, on SQLite.

python -m tests.benchmarks.shares
"""

import os
import random
import signal
import tempfile
import time
from collections import Counter
from contextlib import contextmanager

import django

MOVES = 1_000
WARM_UP = 300
# A sample belongs to the innermost of these functions that it finds.
PARTS = {
    "_commit": "the commit",
    "_grade": "grading",
    "finish": "settling, and sealing the next round",
    "play_move": "playing and storing the move",
    "add_to_sums": "the running sums",
    "load_state": "reading the table's version",
    "_claim_cached": "locking the table",
    "_find_player": "the session and the player",
    "shared_view": "building the view",
    "table_view": "building the view",
    "render_fragment": "templates",
    "render_table": "the parts, and their cache",
    "get_response": "middleware, routing and the form",
}


@contextmanager
def sampling(seconds):
    """A signal waits for a call into C to return, so each sample weighs the time since the last."""
    last = time.perf_counter()

    def sample(_signal, frame):
        nonlocal last
        while frame and frame.f_code.co_name not in PARTS:
            frame = frame.f_back
        if frame:
            seconds[PARTS[frame.f_code.co_name]] += time.perf_counter() - last
        last = time.perf_counter()

    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, 0.0003, 0.0003)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def measure():
    from casino.prepare import prepare_database
    from tests.support.visitor import Visitor

    prepare_database()
    visitor, chance = Visitor(), random.Random(1)
    visitor.client.defaults["HTTP_HOST"] = "localhost"
    visitor.sit_solo()
    for count in (WARM_UP, MOVES):
        seconds = Counter()
        for _ in range(count):
            while "deal" in (offered := visitor.values("[name=move]:not([disabled])", "value")):
                visitor.move("deal", bet="1000")
            move = "decline" if "decline" in offered else "hit" if chance.random() < 0.4 else "stand"
            path, data = visitor.form_of(f"[name=move][value={move}]")
            with sampling(seconds):
                visitor.client.post(path, data, headers={"HX-Request": "true"})
            visitor.get(visitor.path)
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CASINO_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="casino.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        found = measure()
    for part, spent in found.most_common():
        print(f"{spent / found.total():4.0%} {spent / MOVES * 1000:5.2f} ms  {part}")

"""Keeps the pages that watch simulations to a small part of this process, however many they are.

Threads may race here, at the price of one poll or one drawing too many.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, thread_time

POLLS_A_SECOND = 12
FIRST_PAUSE_SECONDS = 0.5
USUAL_PAUSE_SECONDS = 1.5
# Under the patience of `Background`, which would take a longer silence for a visitor who has left.
LONGEST_PAUSE_SECONDS = 4.5
DRAWING_SHARE = 0.05


class Pacing:
    def __init__(self) -> None:
        self._last_poll_due = self._next_drawing_due = 0.0

    def pause_ms(self, *, has_figures: bool) -> int:
        """Until a page asks again. Each is given the next free turn."""
        now = monotonic()
        wait = min(max(self._last_poll_due - now, 0) + 1 / POLLS_A_SECOND, LONGEST_PAUSE_SECONDS)
        self._last_poll_due = now + wait
        return round(1000 * max(wait, USUAL_PAUSE_SECONDS if has_figures else FIRST_PAUSE_SECONDS))

    @property
    def has_time_to_draw(self) -> bool:
        return monotonic() >= self._next_drawing_due

    @contextmanager
    def drawing(self) -> Iterator[None]:
        started = thread_time()
        yield
        self._next_drawing_due = monotonic() + (thread_time() - started) / DRAWING_SHARE

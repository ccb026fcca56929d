"""A lock for each key, within one process."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary


class KeyedLocks:
    """A key's lock lasts for as long as anyone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._finding = threading.Lock()

    @contextmanager
    def holding(self, key: Hashable, *, waits: bool = True) -> Iterator[bool]:
        """Says whether it holds the lock, which is certain if it waits."""
        with self._finding:
            lock = self._locks.setdefault(key, threading.Lock())
        is_held = lock.acquire(blocking=waits)
        try:
            yield is_held
        finally:
            if is_held:
                lock.release()

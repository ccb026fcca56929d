"""Lets a process that is told to stop clean up first."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

# Windows has no SIGHUP.
STOPS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


class StoppedError(SystemExit):
    """SIGTERM or SIGHUP came."""


@contextmanager
def unwinding_when_stopped() -> Iterator[None]:
    """These signals end Python without running a `finally`. One that is ignored, as by `nohup`, stays so."""
    may_handle = threading.current_thread() is threading.main_thread()
    fatal = [number for number in STOPS if may_handle and signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, _exit)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def treat_hangup_as_sigterm() -> None:
    """uvicorn ends its requests in good order only for SIGTERM and Ctrl-C."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_signal: signal.raise_signal(signal.SIGTERM))


def _exit(number: int, _frame: FrameType | None) -> NoReturn:
    raise StoppedError(128 + number)

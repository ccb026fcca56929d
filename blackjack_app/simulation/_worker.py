"""A process that runs functions for its parent, and ends when its parent does."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

# Against a busy server it gets a tenth of a core, so a simulation slows down but never stands still.
_NICENESS = 10
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class WorkerError(Exception):
    """The process ended, and left its reason on standard error."""


class Worker:
    """Not `multiprocessing`, whose children import the server's main module and outlive a killed parent."""

    def __init__(self, *, gives_way: bool = False) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if gives_way else 0,
            # Ctrl+C is for the parent, which then ends this one.
            process_group=0 if sys.platform != "win32" else None,
        )
        if gives_way and sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self._process.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        questions, answers = self._process.stdin, self._process.stdout
        assert questions is not None
        assert answers is not None
        try:
            pickle.dump((function, args, kwargs), questions)
            questions.flush()
            return cast(T, pickle.load(answers))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise WorkerError(f"It ended with status {self._process.wait()}.") from error

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    while True:
        try:
            function, args, kwargs = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*args, **kwargs), sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except (EOFError, BrokenPipeError):
            # Python would try to flush again on its way out.
            os._exit(0)

"""Starts `python -c` as a fork of a process that has imported the site, which saves a second each time.

A fork is a process like any other, with its own environment, settings, signals and exit status.
"""

import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path

_CHECKOUT = Path(__file__).parents[2]
_MOST_BYTES = 200_000
_SOURCE = "from tests.support.forks import become_a_fork; exec(become_a_fork())"


class Parent:
    """The process that has done the imports. It is started for the first fork."""

    def __init__(self):
        self.process, self.requests, self.lock = None, None, threading.Lock()

    def fork(self, source, arguments, env, streams):
        """`streams` are the descriptors of its input, its output and its errors."""
        request = {"source": source, "arguments": arguments, "env": env, "folder": str(Path.cwd())}
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with self.lock, theirs:
            if not self.process:
                self._start()
            socket.send_fds(self.requests, [json.dumps(request).encode()], [*streams, theirs.fileno()])
        return Fork(ours, arguments)

    def _start(self):
        self.requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        env = {k: v for k, v in os.environ.items() if not k.startswith(("CASINO_", "DATABASE_URL"))}
        # Only the thread that forks lives on in the fork, so NumPy must start none.
        env |= {"DJANGO_SETTINGS_MODULE": "casino.settings", "OPENBLAS_NUM_THREADS": "1"}
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _SOURCE], stdin=theirs, cwd=_CHECKOUT, env=env
            )

    def close(self):
        if self.process:
            self.requests.close()
            self.process.wait()


class Fork:
    """What the tests use of `subprocess.Popen`."""

    def __init__(self, reports, arguments):
        self.reports, self.args, self.returncode, self.lock = reports, arguments, None, threading.Lock()
        self.pid = int(reports.recv(20))

    def poll(self):
        with self.lock:
            if self.returncode is None and self._has_ended(0):
                self.returncode = int(self.reports.recv(20))
        return self.returncode

    def _has_ended(self, timeout):
        waiting = select.poll()
        waiting.register(self.reports, select.POLLIN)
        return waiting.poll(None if timeout is None else timeout * 1000)

    def wait(self, timeout=None):
        if self.returncode is None and not self._has_ended(timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.wait()
        self.reports.close()


def become_a_fork():
    """Serve a `Parent` until it closes. Only forks return, each with the source that it is to run."""
    requests = socket.socket(fileno=os.dup(0))
    _import_the_site()
    gc.freeze()
    gc.set_threshold(20_000)
    while True:
        request, descriptors, _flags, _address = socket.recv_fds(requests, _MOST_BYTES, 4)
        _reap(os.WNOHANG if request else 0)
        if not request:
            os._exit(0)
        if not os.fork():
            requests.close()
            _fork_and_report(*descriptors)
            return _take_on(**json.loads(request))
        for descriptor in descriptors:
            os.close(descriptor)


def _import_the_site():
    import django
    from django.conf import settings
    from django.core.management import get_commands, load_command_class
    from django.db import connections
    from django.db.migrations.loader import MigrationLoader
    from django.utils.functional import empty

    with tempfile.TemporaryDirectory() as folder:
        os.environ["CASINO_DATA_DIR"] = folder
        django.setup()
        for module in (settings.ROOT_URLCONF, "casino.cli", "casino.server.launch"):
            import_module(module)
        for command, app in get_commands().items():
            load_command_class(app, command)
        MigrationLoader(None)
        _solve_the_usual_game()
        _compile_the_templates()
        _hash_passwords_quickly()
    # Each fork reads its own settings, and opens its own database.
    del sys.modules["casino.settings"], sys.modules["casino"].settings
    del connections["default"], connections.settings
    settings._wrapped, connections._settings = empty, None


def _solve_the_usual_game():
    from blackjack_app import odds
    from blackjack_app.domain.rules import CASINO
    from tests.support.solved import share_through, solved_folder

    share_through(solved_folder())
    odds.round_value(CASINO)


def _compile_the_templates():
    from django.template import engines

    jinja = engines["jinja2"].env
    for name in jinja.list_templates():
        jinja.get_template(name)


def _hash_passwords_quickly():
    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    PBKDF2PasswordHasher.iterations = 1_000


def _reap(options):
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass


def _fork_and_report(stdin, stdout, stderr, reports):
    """Only a process's parent learns its exit status, so one stays behind to pass it on."""
    if not (pid := os.fork()):
        os.setsid()
        os.write(reports, b"%d" % os.getpid())
        for number, descriptor in enumerate((stdin, stdout, stderr)):
            os.dup2(descriptor, number)
        for descriptor in (stdin, stdout, stderr, reports):
            os.close(descriptor)
        return
    for descriptor in (stdin, stdout, stderr):
        os.close(descriptor)
    threading.Thread(target=_kill_when_the_tests_end, args=[pid, reports], daemon=True).start()
    with suppress(OSError):
        os.write(reports, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


def _kill_when_the_tests_end(pid, reports):
    with suppress(OSError):
        os.read(reports, 1)
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL)


def _take_on(source, arguments, env, folder):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    sys.dont_write_bytecode = bool(env.get("PYTHONDONTWRITEBYTECODE"))
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    return source

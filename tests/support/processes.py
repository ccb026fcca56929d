"""Runs the real `casino` command."""

import atexit
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TextIO

import httpx

from tests.support.forks import Fork, Parent

COMMAND = [sys.executable, "-c", "from casino.cli import main; main()"]
_PARENTS = []


def environment(folder, **settings):
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("CASINO_", "DJANGO_", "DATABASE_URL"))
    }
    return {**inherited, "CASINO_DATA_DIR": str(folder), **settings}


@contextmanager
def forking():
    """Meanwhile a process is a fork where it can be. The benchmarks leave this off."""
    with closing(Parent()) as parent:
        _PARENTS.append(parent)
        try:
            yield
        finally:
            _PARENTS.remove(parent)


def start(command, folder, *, streams=(0, 1, 2), cold=False, **settings):
    """A process in a session of its own. `cold` asks for a new interpreter, as do Python's own settings."""
    command, env = list(map(str, command)), environment(folder, **settings)
    for_python = any(name.startswith("PYTHON") for name in settings.keys() - {"PYTHONDONTWRITEBYTECODE"})
    if _PARENTS and command[:2] == COMMAND[:2] and not (cold or for_python):
        return _PARENTS[-1].fork(command[2], command[3:], env, streams)
    stdin, stdout, stderr = streams
    return subprocess.Popen(
        command, stdin=stdin, stdout=stdout, stderr=stderr, env=env, start_new_session=True
    )


def casino(folder, *arguments, command=COMMAND, stdin=b"", seconds=120, **options):
    """Returns the exit status, the output and the errors."""
    source, sink = os.pipe()
    threading.Thread(target=_feed, args=[sink, stdin], daemon=True).start()
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        streams = source, output.fileno(), errors.fileno()
        with start([*command, *arguments], folder, streams=streams, **options) as process:
            os.close(source)
            try:
                status = process.wait(seconds)
            finally:
                process.kill()
        return status, _text_in(output), _text_in(errors)


def _feed(pipe, data):
    with suppress(OSError), os.fdopen(pipe, "wb") as stream:
        stream.write(data)


def _text_in(file):
    file.seek(0)
    return file.read().decode()


@dataclass
class Server:
    process: subprocess.Popen | Fork
    output: TextIO
    url: str = ""
    banner: str = ""

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def serving(folder, *flags, command=COMMAND, from_scratch=False, **options):
    """Unless `from_scratch`, the folder is given what a first start is slow to make."""
    if not from_scratch:
        _furnish(Path(folder), with_database=not options.get("DATABASE_URL"))
    source, sink = os.pipe()
    with (
        os.fdopen(source) as output,
        start([*command, "--port", 0, *flags], folder, streams=(0, sink, 2), **options) as process,
    ):
        os.close(sink)
        server = Server(process, output)
        try:
            while "Ctrl-C" not in server.banner:
                server.banner += (line := output.readline())
                assert line, "The server did not start."
            server.url = server.banner.split()[2].rstrip("/")
            wait_until_healthy(server.url)
            yield server
        finally:
            if process.poll() is None:
                server.kill()


def _furnish(folder, *, with_database):
    """What is there stays. The key is not copied, so each folder is still a site of its own."""
    if not (folder / "static").exists():
        shutil.copytree(_started_once() / "static", folder / "static")
    if with_database and not (folder / "casino.sqlite3").exists():
        migrated(folder)


def migrated(folder):
    """Give a data folder an empty site's database, and spare its first command the migrations."""
    shutil.copy(_started_once() / "casino.sqlite3", folder)
    return folder


@cache
def _started_once():
    folder = Path(tempfile.mkdtemp(prefix="casino-template-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with serving(folder, from_scratch=True):
        pass
    # The server was killed, so the last of its writes may be only in SQLite's log.
    with closing(sqlite3.connect(folder / "casino.sqlite3")) as database:
        database.execute("DROP TABLE casino_key")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return folder


def plain_get(url, **options):
    """Without TLS, whose certificates take longer to load than a page does."""
    return httpx.get(url, timeout=30, trust_env=False, verify=False, **options)


def wait_until_healthy(url):
    for _ in range(300):
        try:
            if plain_get(f"{url}/healthz").is_success:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.1)
    raise AssertionError(f"{url} never answered.")

"""Runs the real `casino` command."""

import atexit
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import httpx

COMMAND = [sys.executable, "-c", "from casino.cli import main; main()"]


def environment(folder, **settings):
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("CASINO_", "DJANGO_", "DATABASE_URL"))
    }
    return {**inherited, "CASINO_DATA_DIR": str(folder), **settings}


def casino(folder, *arguments, stdin=b"", seconds=120, **settings):
    """Returns the exit status, the output and the errors."""
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, env=environment(folder, **settings), timeout=seconds
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    banner: str

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextmanager
def serving(folder, *flags, command=COMMAND, from_scratch=False, **settings):
    """Unless `from_scratch`, the folder is given what a first start is slow to make."""
    if not from_scratch:
        _furnish(Path(folder), with_database=not settings.get("DATABASE_URL"))
    command = [*command, "--port", "0", *map(str, flags)]
    env = environment(folder, **settings)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=env, start_new_session=True
    ) as process:
        server = Server(process, "", "")
        try:
            while "Ctrl-C" not in server.banner:
                server.banner += (line := process.stdout.readline())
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
        shutil.copy(_started_once() / "casino.sqlite3", folder)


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


def wait_until_healthy(url):
    for _ in range(300):
        try:
            if httpx.get(f"{url}/healthz", timeout=30, trust_env=False).is_success:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.1)
    raise AssertionError(f"{url} never answered.")

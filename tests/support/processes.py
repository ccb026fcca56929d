"""Runs the real `casino` command."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO
from urllib.parse import urlsplit

import httpx

from tests.support.forks import Fork, Parent
from tests.support.once import made_once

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
    # A fork's URLs were made without a base path.
    if _PARENTS and command[:2] == COMMAND[:2] and not (cold or for_python or "CASINO_BASE_PATH" in settings):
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
        return urlsplit(self.url).port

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
        shutil.copytree(static_files(), folder / "static", copy_function=os.link)
    if with_database and not (folder / "casino.sqlite3").exists():
        migrated(folder)


def migrated(folder):
    """Give a data folder an empty site's database, and spare its first command the migrations."""
    shutil.copy(empty_database(), folder)
    return folder


def empty_database():
    return made_once("database", _migrate) / "casino.sqlite3"


def _migrate(folder):
    status, _, errors = casino(folder, "migrate")
    assert status == 0, errors


def static_files():
    """As a server has collected them."""
    return made_once("static", _collect_static_files) / "static"


def _collect_static_files(folder):
    with serving(migrated(folder), from_scratch=True):
        pass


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

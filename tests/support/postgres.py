"""A throwaway PostgreSQL server on loopback.

`python -m tests.support.postgres COMMAND...` runs a command with DATABASE_URL naming one.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from functools import cached_property
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from tests.support.processes import casino
from tests.support.programs import free_port, skip_unless_ci


class Postgres:
    def __init__(self, programs, home, *, fsync):
        self.programs, self.home, self.port = programs, home, free_port()
        self.numbers, self.fsync = count(1), fsync
        # PostgreSQL refuses to run as root.
        self.owner = "nobody" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(home, self.owner)
        self.run(
            "initdb", "-D", "data", "-U", "casino", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )

    def run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(command, cwd=self.home, user=self.owner, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self.home} -h 127.0.0.1 -c fsync={self.fsync}"
        self.run("pg_ctl", "-D", "data", "-l", "log", "start", "-o", options)

    def crash(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "stop")

    @contextmanager
    def away(self):
        self.crash()
        try:
            yield
        finally:
            self.start()

    def new_database(self, encoding="UTF8", template="template0"):
        name = f"casino{next(self.numbers)}"
        server = ["-h", "127.0.0.1", "-p", str(self.port), "-U", "casino"]
        self.run("createdb", *server, "-E", encoding, "-T", template, name)
        return f"postgres://casino@127.0.0.1:{self.port}/{name}"

    def new_site(self):
        """A database that is migrated already."""
        return self.new_database(template=self._migrated)

    @cached_property
    def _migrated(self):
        url = self.new_database()
        with tempfile.TemporaryDirectory() as folder:
            assert casino(folder, "migrate", DATABASE_URL=url)[0] == 0
        return url.rpartition("/")[2]


@contextmanager
def running_postgres(*, fsync=True):
    """Without `fsync` a commit still outlasts `crash`, and a restart need not flush every file."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    if not (found[0] and find_spec("psycopg")):
        skip_unless_ci("Needs PostgreSQL's server programs, and the project's `postgres` extra.")
    with tempfile.TemporaryDirectory() as home:
        server = Postgres(Path(found[0]).resolve().parent, home, fsync=fsync)
        server.start()
        try:
            yield server
        finally:
            server.crash()


def connect(folder, url):
    """To a site's database, as another program would. The `test` extra alone has no psycopg."""
    if not url:
        return closing(sqlite3.connect(folder / "casino.sqlite3"))
    import psycopg

    return psycopg.connect(url)


if __name__ == "__main__":
    with running_postgres(fsync=False) as postgres:
        status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.new_database()})
    sys.exit(status)

"""Stores a small site of this version, on both databases, for every later version's tests to open.

python -m tests.releases.make

Run it once for a release. What an earlier release stored is never made again or edited.
"""

import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.support.postgres import running_postgres
from tests.support.processes import environment

SECRET_KEY = "only-for-the-stored-samples"


def fill(target, folder, url):
    target.mkdir(parents=True)
    env = environment(
        folder, DATABASE_URL=url, CASINO_SECRET_KEY=SECRET_KEY, CASINO_ALLOWED_HOSTS="testserver"
    )
    subprocess.run([sys.executable, "-m", "tests.releases.sample", target], env=env, check=True)


def sqlite_dump(folder):
    with closing(sqlite3.connect(Path(folder, "casino.sqlite3"))) as database:
        return "\n".join(database.iterdump()) + "\n"


def postgresql_dump(postgres, url):
    """Plain statements alone, so that any client can run them."""
    command = [postgres.programs / "pg_dump", "--inserts", "--no-owner", url]
    return re.sub(r"(?m)^(--.*|\\.*|)\n", "", subprocess.check_output(command, text=True))


if __name__ == "__main__":
    release = Path(__file__).parent / version("casino-blackjack")
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:
        fill(release / "sqlite", folder, "")
        (release / "sqlite" / "dump.sql").write_text(sqlite_dump(folder), encoding="utf-8")
        fill(release / "postgresql", folder, url := postgres.new_database())
        (release / "postgresql" / "dump.sql").write_text(postgresql_dump(postgres, url), encoding="utf-8")

"""The project's settings on a throwaway data folder. `DATABASE_URL` moves the tests to PostgreSQL."""

import atexit
import os
import shutil
import tempfile

os.environ["CASINO_DATA_DIR"] = tempfile.mkdtemp(prefix="casino-tests-")
atexit.register(shutil.rmtree, os.environ["CASINO_DATA_DIR"], ignore_errors=True)
# Playwright keeps an event loop running in the main thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from casino.settings import *  # noqa: F403
from casino.settings import DATA_DIR, DATABASES

DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because the in-memory database fails requests that come at once.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

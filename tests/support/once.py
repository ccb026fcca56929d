"""What is slow to make is made once in a run, in a folder that its workers share."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

_VARIABLE = "TESTS_SHARED_FOLDER"


def shared_folder():
    """The first process to ask makes it, and those that it starts afterwards inherit it."""
    if _VARIABLE not in os.environ:
        os.environ[_VARIABLE] = tempfile.mkdtemp(prefix="casino-shared-")
        atexit.register(shutil.rmtree, os.environ[_VARIABLE], ignore_errors=True)
    return Path(os.environ[_VARIABLE])


def made_once(name, fill):
    """The folder that `fill(folder)` has filled."""
    folder, done = shared_folder() / name, shared_folder() / f"{name}.done"
    with FileLock(shared_folder() / f"{name}.lock"):
        if not done.exists():
            folder.mkdir(exist_ok=True)
            fill(folder)
            done.touch()
    return folder

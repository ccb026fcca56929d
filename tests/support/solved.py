"""The slow steps of the odds are worked out once in a run, and shared by its workers and their forks.

This lies beneath the odds' own caches, so a game still counts as unsolved until something asks for it.
"""

import hashlib
import pickle
from functools import cache, partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from blackjack_app.odds import _indices, _whole_game
from tests.support.once import shared_folder


def solved_folder():
    (folder := shared_folder() / "solved").mkdir(exist_ok=True)
    return folder


@cache
def share_through(folder):
    _whole_game._solve_column = _shared(_whole_game._solve_column, folder)
    _indices._column_plays = _shared(_indices._column_plays, folder)


def sharing(function, folder):
    """The function, for a child process."""
    return partial(_call_sharing, function, folder)


def _call_sharing(function, folder, *arguments):
    share_through(folder)
    return function(*arguments)


def _shared(solve, folder):
    @cache
    def solve_once(*arguments):
        path = Path(folder, hashlib.sha256(repr((solve.__name__, arguments)).encode()).hexdigest())
        if path.exists():
            return pickle.loads(path.read_bytes())
        answer = solve(*arguments)
        with NamedTemporaryFile(dir=folder, delete=False) as draft:
            pickle.dump(answer, draft)
        Path(draft.name).replace(path)
        return answer

    return solve_once

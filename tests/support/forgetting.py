"""Every test starts in a process that has solved no game, has no work in hand and has served nobody."""

import pytest

from blackjack_app import simulation
from blackjack_app.core.heartbeat import note_server_start
from blackjack_app.lab.services import _background
from blackjack_app.lab.views import _pacing
from blackjack_app.odds import _correlations, _frequencies, _indices, _runs, _solved_games
from blackjack_app.planner.services import _background as _planner
from blackjack_app.simulation._plan import plan_for
from blackjack_app.strategy.queries.solved import _stored_plays
from blackjack_app.strategy.services.indices import _has_ticker, _solver, _wanted_at_tables
from blackjack_app.strategy.text.rules_of_thumb import _cell_rule_text
from blackjack_app.strategy.views.chart import _tables
from blackjack_app.ticker import _failed_at
from blackjack_app.training.drills.queries.scheduling import topics_of
from tests.support.solved import share_through, sharing, solved_folder

# An answer from one of these would leave its game unsolved, where a first answer solves it.
DRAWN_FROM_GAMES = (
    _correlations._effects,
    _frequencies._shares,
    _indices._whole_set,
    _runs._all_runs,
    _stored_plays,
    _cell_rule_text,
    _tables,
    plan_for,
    topics_of,
)


@pytest.fixture(scope="session", autouse=True)
def _solving_once():
    folder = solved_folder()
    share_through(folder)
    for background in (_solver, _background):
        background._do_part = sharing(background._do_part, folder)


@pytest.fixture(scope="session", autouse=True)
def _background_work_keeps_its_share():
    """A test waits for it, and it would give way to all the other tests."""
    simulation._background.Worker = lambda gives_way: simulation._worker.Worker()


@pytest.fixture(autouse=True)
def _as_in_a_new_process():
    yield
    for background in (_solver, _background, _planner):
        with background._changed:
            background._jobs.clear()
    _solved_games._games.clear()
    for function in DRAWN_FROM_GAMES:
        function.cache_clear()
    _pacing.__init__()
    _failed_at.clear()
    _wanted_at_tables.clear()
    _has_ticker.clear()
    note_server_start(now=None)

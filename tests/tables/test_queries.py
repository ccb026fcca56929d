"""A move costs the same however many sit at the table."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from blackjack_app.models import Decision
from blackjack_app.tables.queries.loading import cache_state, read_state
from tests.support.evening import Evening
from tests.support.stacking import seed_for
from tests.support.visitor import HTMX, Visitor

# The login, the player and the table's version; then the lock, the decision, the round and the new version.
QUERIES_FOR_A_HIT = 7
# At a private table, one statement checks the version, takes the lock and stores the new one.
QUERIES_BY_MODE = {"live": QUERIES_FOR_A_HIT, "solo": QUERIES_FOR_A_HIT - 2, "local": QUERIES_FOR_A_HIT - 2}


@pytest.fixture(autouse=True)
def _without_the_tests_own_queries(drift_check):
    drift_check()


def table_of(seats, mode):
    """Whose turn it is, with two twos against a nine."""
    names = ",".join("abcdefg"[:seats])
    first = Visitor().open_table(mode=mode, names=names)
    others = [Visitor().get(first.path).move("sit") for _ in range(seats - 1)] if mode == "live" else []
    seed = seed_for(first.code, " ".join(["2", *"?" * (seats - 1), "9", "2"]))
    for visitor in (*others, first):
        visitor.get().move("deal", seed=seed)
    return first


def queries_for_a_hit(visitor):
    with CaptureQueriesContext(connection) as queries:
        visitor.move("hit", headers=HTMX)
    assert "stand" in visitor.moves
    statements = [sql for query in queries for sql in query["sql"].split("; ")]
    return sum("SAVEPOINT" not in sql and "pg_notify" not in sql for sql in statements)


@pytest.mark.parametrize(("seats", "mode"), [(1, "solo"), (1, "live"), (7, "live"), (7, "local")])
def test_a_move_in_mid_round_takes_the_same_queries_for_one_seat_and_for_seven(db, seats, mode):
    assert queries_for_a_hit(table_of(seats, mode)) == QUERIES_BY_MODE[mode]


def test_so_it_does_in_a_process_that_must_read_the_table_first(db):
    counts = []
    for seats in (1, 7):
        visitor = table_of(seats, "live")
        outdated = read_state(visitor.code)
        outdated.table.version -= 1
        assert outdated.past.recent == ()
        cache_state(outdated)
        counts.append(queries_for_a_hit(visitor))

    assert counts == [QUERIES_FOR_A_HIT + 4] * 2


def test_a_tournaments_move_adds_the_deadlines_and_the_tournament_before_and_after_it(db):
    first, _second = Evening("bom").start().deal("2 ? 9 2", bets=[1000, 1000])

    assert queries_for_a_hit(first.get()) == QUERIES_FOR_A_HIT + 3


@pytest.mark.parametrize("elsewhere", ["hit", "stand"])
def test_a_move_that_another_process_has_made_is_not_made_again_from_the_cache(transactional_db, elsewhere):
    visitor = table_of(1, "solo")
    outdated, form = read_state(visitor.code), visitor.form_of("#move-hit")
    cards = visitor.move(elsewhere).cards
    cache_state(outdated)

    visitor.post(*form)

    assert (visitor.cards, Decision.objects.count()) == (cards, 1)

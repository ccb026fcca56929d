"""In every test, a table must be cached as it is stored, and no cached fragment be given a model."""

from dataclasses import fields, is_dataclass
from functools import cache, lru_cache

import pytest
from django.db.models import Model
from django.db.transaction import on_commit

from blackjack_app.core import fragments
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Decision
from blackjack_app.tables.queries import loading
from blackjack_app.tables.queries.loading import read_state
from blackjack_app.tables.services.locking import table_changed
from tests.support.lock_order import own_transaction


def columns(value):
    if isinstance(value, list | tuple):
        return [columns(each) for each in value]
    if isinstance(value, Decision) and value.source != Decision.Source.PLAYER:
        # It is graded after the table is cached, and never commented on.
        return value.step, value.move, value.source
    if isinstance(value, Model):
        return {field.attname: getattr(value, field.attname) for field in value._meta.concrete_fields}
    return value


def contents_of(state, *, with_past):
    rows = [state.table, state.seats, state.round_row, state.wagers, state.decisions]
    past = (
        (state.past.recent, columns(state.past.last_decisions), state.past.departures) if with_past else None
    )
    return columns(rows), state.secret, state.round, past


def compare_with_stored(state, **_signal):
    with_past = state.known_past is not None
    stored = read_state(state.table.code, is_locked=True)
    assert contents_of(state, with_past=with_past) == contents_of(stored, with_past=with_past)


@pytest.fixture(autouse=True)
def drift_check():
    """Call it to end the check early, in a test that counts queries."""
    table_changed.connect(compare_with_stored)
    yield lambda: table_changed.disconnect(compare_with_stored)
    table_changed.disconnect(compare_with_stored)


@pytest.fixture(autouse=True)
def _cache_tables_inside_a_test(monkeypatch):
    """A table is cached at the commit, and a test's own transaction never commits."""
    monkeypatch.setattr(loading, "on_commit", lambda keep: on_commit(keep) if own_transaction() else keep())


def refuse_models(value):
    """A model hashes by its id, so it would be taken for the same after it has changed."""
    if isinstance(value, Model):
        raise TypeError(f"A fragment cannot be given a {type(value).__name__}. Pass plain values.")
    if is_dataclass(value) and not isinstance(value, Rules | HandState | type):
        value = tuple(getattr(value, each.name) for each in fields(value))
    for part in value if isinstance(value, tuple) else ():
        refuse_models(part)


@pytest.fixture(scope="session", autouse=True)
def _fragments_take_no_models():
    cache_of = fragments._cache_of

    @cache
    def checking(template_name):
        @lru_cache(typed=True)
        def render(*audience, **values):
            refuse_models(tuple(values.values()))
            return cache_of(template_name)(*audience, **values)

        return render

    fragments._cache_of = checking

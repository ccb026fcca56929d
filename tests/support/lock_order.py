"""A transaction may lock one table, and only before any bankroll. Otherwise it could deadlock with a bet."""

import traceback
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.db import connection, transaction
from django.db.models.signals import post_save

from blackjack_app.core.transactions import locking

_is_alone = ContextVar("is_alone", default=False)
# It runs on a copy that nothing else has open.
_RESTORE = "void_restored_copy"


class LockOrderError(AssertionError):
    pass


@dataclass(frozen=True, slots=True)
class _Held:
    """Lies among the commit hooks, which Django drops just when the database drops the lock."""

    code: str | None
    """The table's, or `None` for bankrolls."""
    transaction: object
    is_new: bool = False
    """The transaction made this table, so nobody else can be holding it."""

    def __call__(self):
        pass


def check_lock_order():
    """From now on, in this process."""
    locking.connect(_note_lock)
    post_save.connect(_note_new_table, sender="blackjack_app.GameSession")


@contextmanager
def nobody_playing():
    """Lift the rule, for a test that rolls many transactions back as one."""
    token = _is_alone.set(True)
    try:
        yield
    finally:
        _is_alone.reset(token)


def own_transaction():
    """The outermost. A test's stands for the outside of any, as it does for `atomic(durable=True)`."""
    return next((block for block in connection.atomic_blocks if not block._from_testcase), None)


def _note_lock(code=None, **_signal):
    if _is_alone.get():
        return
    held = _held_codes()
    if code and held - {code, None}:
        _refuse("This transaction holds another table's lock.")
    elif code and held == {None} and code not in _held_codes(is_new=True):
        _refuse("This transaction holds a bankroll's lock.")
    else:
        transaction.on_commit(_Held(code, own_transaction()))


def _refuse(fault):
    if not any(frame.f_code.co_name == _RESTORE for frame, _line in traceback.walk_stack(None)):
        raise LockOrderError(fault)


def _note_new_table(instance, created, **_signal):
    if created:
        transaction.on_commit(_Held(instance.code, own_transaction(), is_new=True))


def _held_codes(*, is_new=False):
    outermost = own_transaction()
    hooks = (hook for _savepoints, hook, _robust in connection.run_on_commit)
    held = (hook for hook in hooks if isinstance(hook, _Held) and hook.transaction is outermost)
    return {each.code for each in held if each.is_new == is_new}

"""Odds that a visitor asks for, rate limited so that they cannot stall the tables."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import BoundedSemaphore, Lock

from blackjack_app import odds
from blackjack_app.core.errors import BusyError
from blackjack_app.core.keyed_locks import KeyedLocks
from blackjack_app.core.outages import skipped_in_an_outage
from blackjack_app.core.rate_limits import Limit
from blackjack_app.core.transactions import write_transaction
from blackjack_app.domain.rules import GAMES, PRESETS, Rules
from blackjack_app.models import RoundValue
from blackjack_app.strategy.errors import StrategyError
from blackjack_app.strategy.queries.solved import COMPARED_RULES, known_round_value, known_round_values

# For each of a class of 50: three rule sets of their own, and two steps of a drill every second.
RULE_SETS = Limit(StrategyError.TOO_MANY_RULE_SETS, attempts=150, window=timedelta(minutes=5))
HANDS = Limit(StrategyError.TOO_MANY_HANDS, attempts=6_000, window=timedelta(minutes=1))

# The engine solves one game at a time. This many may be at work or in line, which is one more than the
# server's request pool for the odds has threads, so that only requests from other pools are ever refused.
MAX_SOLVERS = 4
SOLVED_IN_A_REQUEST = 3
_BUSY_SECONDS = 2
_solvers = BoundedSemaphore(MAX_SOLVERS)
_comparing = Lock()
_same_work = KeyedLocks()

# Never rate limited, for a class behind one IP address. They are few, and a process solves each once.
_STANDARD = frozenset(map(RoundValue.key_of, (*GAMES.values(), *PRESETS.values())))


def solve_chart(*, rules: Rules, client_ip: str, now: datetime) -> odds.Chart:
    _solve(rules, client_ip, now)
    return odds.chart(rules)


def solve_round_value(*, rules: Rules, client_ip: str, now: datetime) -> float:
    if (known := known_round_value(rules)) is not None:
        return known
    _solve(rules, client_ip, now)
    return _store_round_value(rules)


def preview_round_value(*, rules: Rules, client_ip: str, now: datetime) -> float:
    """For a form that is being filled in. With a rate limit of its own, trying options costs no chart."""
    return solve_round_value(rules=rules, client_ip=f"preview {client_ip}", now=now)


def store_compared_values() -> None:
    """The games that price the options. They are few and solved once for a database, so are not rate limited.

    If another thread is at it, this returns at once.
    """
    if not _comparing.acquire(blocking=False):
        return
    try:
        for rules in COMPARED_RULES - known_round_values(COMPARED_RULES).keys():
            _store_round_value(rules)
    finally:
        _comparing.release()


def played_round_value(rules: Rules) -> float:
    """For rules under which rounds were played. It is solved once for a database, without a rate limit."""
    known = known_round_value(rules)
    return _store_round_value(rules) if known is None else known


def played_round_values(rule_sets: Iterable[Rules]) -> dict[Rules, float] | None:
    """The same for many. `None` while more are missing than one request solves: ask again to carry on."""
    wanted = set(rule_sets)
    known = known_round_values(wanted)
    known |= {rules: _store_round_value(rules) for rules in list(wanted - known.keys())[:SOLVED_IN_A_REQUEST]}
    return known if len(known) == len(wanted) else None


def solve_removal_effects() -> list[float]:
    """Those of the game on which systems are compared. They are solved once for a database."""
    rules, key = odds.REFERENCE_GAME, RoundValue.key_of(odds.REFERENCE_GAME)
    stored: list[float] | None = (
        RoundValue.objects.filter(pk=key).values_list("removal_effects", flat=True).first()
    )
    if stored:
        return stored
    effects = list(odds.removal_effects(rules))
    with skipped_in_an_outage(), write_transaction():
        RoundValue.objects.update_or_create(
            pk=key, defaults={"value": odds.round_value(rules), "removal_effects": effects}
        )
    return effects


def admit_hand(*, rules: Rules, has_counts: bool = False, client_ip: str, now: datetime) -> None:
    """Call before valuing one hand or one cell."""
    if has_counts or not is_standard(rules):
        with skipped_in_an_outage():
            HANDS.spend(client_ip, now=now)


@contextmanager
def solver_place() -> Iterator[None]:
    """Refuses instead of waiting: a thread that waits is one that the tables lack."""
    if not _solvers.acquire(blocking=False):
        raise BusyError(StrategyError.SOLVER_BUSY, wait_seconds=_BUSY_SECONDS)
    try:
        yield
    finally:
        _solvers.release()


def _store_round_value(rules: Rules) -> float:
    row = RoundValue(RoundValue.key_of(rules), odds.round_value(rules))
    with skipped_in_an_outage(), write_transaction():
        RoundValue.objects.bulk_create([row], ignore_conflicts=True)
    return row.value


def _solve(rules: Rules, client_ip: str, now: datetime) -> None:
    if is_standard(rules) or odds.is_solved(rules):
        return
    # Whoever asks for a game that is being solved shares that work, and needs no place or rate limit.
    with _same_work.holding(RoundValue.key_of(rules)):
        if not odds.is_solved(rules):
            with _rate_limited(client_ip, now):
                odds.round_value(rules)


@contextmanager
def _rate_limited(client_ip: str, now: datetime) -> Iterator[None]:
    with solver_place():
        with skipped_in_an_outage():
            RULE_SETS.spend(client_ip, now=now)
        yield


def is_standard(rules: Rules) -> bool:
    return RoundValue.key_of(rules) in _STANDARD

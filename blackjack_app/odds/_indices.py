"""Finds index plays where a cell's curves cross, and ranks them by what they gain."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from threading import Lock

import numpy as np

from blackjack_app.domain.counting import System
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._cache_keys import rules_of_play
from ._cells import Cell, chart_rows, chart_ups
from ._choice import best_first, best_of
from ._counted_shoes import CountedShoe, counted_shoe
from ._curves import Curves, column_on_demand, insurance_curves, whole_column
from ._errors import Unanswerable
from ._frequencies import ACE_UP_CHANCE, cell_shares
from ._index_plays import IndexPlay, Indices
from ._long_hands import PLAIN
from ._strategy import cell_values

USUAL_TOP_BET = 8
"""Plays are ranked for a bet of one unit for each point of richness, from 1 to this."""

_LOST_MOVES = ((), (Move.SURRENDER,), (Move.DOUBLE,), (Move.SURRENDER, Move.DOUBLE))
"""What a hand can lack, after a hit or a split or with a short bankroll."""
_NEVER_INSURE = {Move.DECLINE: 0.0, Move.INSURE: -1.0}
_solving_lock = Lock()


def indices(rules: Rules, system: System) -> Indices:
    """Every cell's plays and insurance. It solves the whole game, and five more like it."""
    # One at a time, so that requests for the same set share the work.
    with _solving_lock:
        return _whole_set(_countable(rules), system)


def index_steps(rules: Rules) -> range:
    return range(len(chart_ups(_countable(rules))))


def solve_index_step(game: tuple[Rules, System], step: int) -> Indices | None:
    """`indices`, an up card at a time, so that it can be watched and given up. The last step returns them."""
    rules, system = game
    _column_plays(_countable(rules), system, chart_ups(rules)[step])
    return indices(rules, system) if step == index_steps(rules)[-1] else None


def cell_plays(rules: Rules, system: System, cell: Cell | None) -> tuple[IndexPlay, ...]:
    """What `indices` has for one cell, or for insurance, but for the gains. No other cell is solved."""
    return _plays_of(_countable(rules), system, cell)


def values_by_count(rules: Rules, system: System, cell: Cell | None) -> dict[int, dict[Move, float]]:
    """Each move's value at every whole count that indices reach."""
    counts = counted_shoe(system, rules.decks).counts[1:]
    curves = _curves_of(_countable(rules), system, cell)
    return {
        int(count): {move: float(curve[2 * place]) for move, curve in curves.items()}
        for place, count in enumerate(counts, start=1)
    }


def require_countable(rules: Rules) -> None:
    if not rules.is_countable:
        raise RefusalError(Unanswerable.NOTHING_TO_COUNT)


def _countable(rules: Rules) -> Rules:
    require_countable(rules)
    return rules_of_play(rules)


@lru_cache(maxsize=256)
def _curves_of(rules: Rules, system: System, cell: Cell | None) -> Curves:
    """At each whole count and then where it is read for an index, so that one solve serves both."""
    counted = counted_shoe(system, rules.decks)
    counts = np.column_stack((counted.counts, counted.middles)).ravel().astype(np.float64)
    if cell is None:
        return insurance_curves(rules, system, counts)
    return column_on_demand(rules, system, cell.up).curves(cell, counts)


@lru_cache(maxsize=4096)
def _plays_of(rules: Rules, system: System, cell: Cell | None) -> tuple[IndexPlay, ...]:
    by_chart = cell_values(rules, cell) if cell else _NEVER_INSURE
    curves = {move: curve[1::2] for move, curve in _curves_of(rules, system, cell).items()}
    return tuple(_crossings(cell, curves, by_chart, counted_shoe(system, rules.decks)))


@lru_cache(maxsize=16)
def _whole_set(rules: Rules, system: System) -> Indices:
    counted, shares = counted_shoe(system, rules.decks), cell_shares(rules)
    counts = counted.middles
    curves = insurance_curves(rules, system, counts)
    plays = [
        replace(play, gain=ACE_UP_CHANCE * _gain(play, curves, counted))
        for play in _crossings(None, curves, _NEVER_INSURE, counted)
    ]
    plays += (play for up in chart_ups(rules) for play in _column_plays(rules, system, up))
    chart = {cell: best_first(share.values) for cell, share in shares.items()}
    return Indices(system, tuple(sorted(plays, key=lambda play: -play.gain)), chart)


@lru_cache(maxsize=64)
def _column_plays(rules: Rules, system: System, up: int | None) -> tuple[IndexPlay, ...]:
    counted, shares = counted_shoe(system, rules.decks), cell_shares(rules)
    column, plays = whole_column(rules, system, up), []
    for share in (shares[Cell(*row, up)] for row in chart_rows(rules)):
        curves = column.curves(share.cell, counted.middles)
        for play in _crossings(share.cell, curves, share.values, counted):
            met = share.dealt * (play.hidden_by is None) + share.drawn_to * _is_plain(play)
            plays.append(replace(play, gain=met * _gain(play, curves, counted)))
    return tuple(plays)


def _crossings(
    cell: Cell | None, curves: Curves, by_chart: Mapping[Move, float], counted: CountedShoe
) -> list[IndexPlay]:
    """One play for each two moves that change places, whichever of the others are on offer."""
    found: dict[frozenset[Move], IndexPlay] = {}
    for offered in dict.fromkeys(tuple(move for move in curves if move not in lost) for lost in _LOST_MOVES):
        changes = _changes(
            cell, {move: curves[move] for move in offered}, best_of(by_chart, offered), counted
        )
        for play in sorted(changes, key=lambda play: abs(play.index - counted.count_at(0))):
            place = play.index - counted.counts[0]
            lost = [move for move in curves if move not in offered]
            hidden_by = max(lost, key=lambda move: curves[move][place], default=None)
            found.setdefault(frozenset(play.moves), replace(play, hidden_by=hidden_by))
    return list(found.values())


def _changes(cell: Cell | None, curves: Curves, by_chart: Move, counted: CountedShoe) -> Iterator[IndexPlay]:
    """An index is the first whole count at which the other move gains."""
    moves = list(curves)
    best = np.argmax(list(curves.values()), axis=0)
    for place in np.flatnonzero(best[1:] != best[:-1]):
        below, above, index = moves[best[place]], moves[best[place + 1]], int(counted.counts[place + 1])
        is_upward = below is by_chart or (above is not by_chart and index > counted.count_at(0))
        yield IndexPlay(cell, below, above, index, is_upward)


def _is_plain(play: IndexPlay) -> bool:
    return play.below in PLAIN and play.at_or_above in PLAIN


def _gain(play: IndexPlay, curves: Curves, counted: CountedShoe) -> float:
    """For each time that its hand is met."""
    is_due = (counted.counts >= play.index) == play.is_upward
    bets = np.clip(counted.richness_at(counted.middles), 1, USUAL_TOP_BET)
    leads = np.maximum(curves[play.departure] - curves[play.usual], 0)
    return float((counted.chances * bets * leads)[is_due].sum())

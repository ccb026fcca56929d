"""The chart as a few rules to remember. Each is a run of cells that take one move."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import GAMES, PRESETS, Rules

from ._cache_keys import rules_of_play
from ._cells import Cell, Kind, chart_rows, chart_ups
from ._choice import best_of
from ._long_hands import PLAIN, long_hand_move
from ._strategy import cell_values
from ._values import hand_of
from ._whole_game import chart, is_solved

_Values = Callable[[Cell], Mapping[Move, float]]
_Ups = tuple[int | None, ...]

_USUAL = frozenset(map(rules_of_play, (*GAMES.values(), *PRESETS.values())))
# The order in which a player considers them. `None` leaves a pair to the rules of its total.
_ORDER = (Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT, None)


@dataclass(frozen=True, slots=True)
class Run:
    """Make `move` with any of these totals against any of these up cards, if no earlier run applies."""

    kind: Kind
    move: Move | None
    """`None` for a pair that is played as its total."""
    totals: tuple[int, ...]
    ups: tuple[int | None, ...]
    unless: frozenset[Move] = frozenset()
    """The moves of earlier runs that take some of these cells."""
    unless_pairs: tuple[int, ...] = ()
    """The pairs that have one of these totals, and for some of these up cards an earlier run of their own."""
    cards: int = 0
    """If not 0, it is only for hands of so many cards, near a Charlie."""

    def covers(self, cell: Cell) -> bool:
        return cell.kind is self.kind and cell.total in self.totals and cell.up in self.ups


def runs(rules: Rules) -> tuple[Run, ...]:
    """All the rules to remember, in the order in which they apply. It solves the whole game."""
    return (*_long_runs(rules), *_all_runs(rules_of_play(rules)))


def runs_at(rules: Rules, cell: Cell, offered: Collection[Move]) -> tuple[Run, ...]:
    """The run that decides a cell; before it, for a pair played as its total, the run that says so.

    It never solves a game. Where none is solved, a run is narrower: see `_runs_at_hand`.
    """
    known = _runs_at_hand(rules_of_play(rules), cell)
    run = next(run for run in known if run.covers(cell) and (run.move is None or run.move in offered))
    return (run,) if run.move else (run, *runs_at(rules, _as_total(cell), offered))


def long_run_at(rules: Rules, cell: Cell, cards: int) -> Run | None:
    """The run for a hand near a Charlie, if that changes its move. It never solves a game."""
    move = long_hand_move(rules, cell, cards)
    if move is None or move is best_of(cell_values(rules, cell), PLAIN):
        return None
    return Run(cell.kind, move, (cell.total,), (cell.up,), cards=cards)


def run_in_row(rules: Rules, cell: Cell, move: Move) -> Run | None:
    """The run that says when to make `move` with this cell's hand, against whichever up cards."""
    known = _runs_at_hand(rules_of_play(rules), cell)
    in_row = (run for run in known if run.kind is cell.kind and cell.total in run.totals)
    return next((run for run in in_row if run.move is move), None)


def _runs_at_hand(rules: Rules, cell: Cell) -> tuple[Run, ...]:
    if is_solved(rules):
        return _all_runs(rules)
    # The usual games are few, so their rows are computed once for everyone. Others are without number.
    ups = chart_ups(rules) if rules in _USUAL else (cell.up,)
    return _runs_of_row(rules, cell.kind, cell.total, ups)


@lru_cache(maxsize=128)
def _all_runs(rules: Rules) -> tuple[Run, ...]:
    values = {each.cell: each.values for row in chart(rules).rows for each in row.cells}
    found = _runs_of(chart_rows(rules), chart_ups(rules), values.__getitem__)
    return tuple(replace(run, unless_pairs=_pairs_excepted_from(run, found, values)) for run in found)


def _pairs_excepted_from(run: Run, known: Iterable[Run], cells: Iterable[Cell]) -> tuple[int, ...]:
    own_runs = [each for each in known if each.kind is Kind.PAIR and each.move not in (None, run.move)]
    pairs = (cell for cell in cells if cell.kind is Kind.PAIR and run.covers(_as_total(cell)))
    return tuple(dict.fromkeys(pair.total for pair in pairs if any(each.covers(pair) for each in own_runs)))


def _long_runs(rules: Rules) -> tuple[Run, ...]:
    ups: dict[tuple[int, Kind, Move, int], _Ups] = {}
    for (cards, cell), move in chart(rules).long_exceptions.items() if rules.charlie else ():
        key = (cards, cell.kind, move, cell.total)
        ups[key] = (*ups.get(key, ()), cell.up)
    return _merged(
        Run(kind, move, (total,), ups[cards, kind, move, total], cards=cards)
        for cards, kind, move, total in sorted(ups)
    )


@lru_cache(maxsize=1024)
def _runs_of_row(rules: Rules, kind: Kind, total: int, ups: _Ups) -> tuple[Run, ...]:
    return _runs_of([(kind, total)], ups, partial(cell_values, rules))


def _runs_of(rows: Iterable[tuple[Kind, int]], ups: _Ups, values_of: _Values) -> tuple[Run, ...]:
    merged = _merged(run for kind, total in rows for run in _row_runs(kind, total, ups, values_of))
    # A pair's own rule comes before any rule for its total, also before a surrender.
    return tuple(sorted(merged, key=lambda run: (run.kind is not Kind.PAIR, _ORDER.index(run.move))))


def _merged(rows: Iterable[Run]) -> tuple[Run, ...]:
    merged: dict[object, Run] = {}
    for run in rows:
        earlier = merged.get(key := (run.cards, run.kind, run.move, run.ups), replace(run, totals=()))
        merged[key] = replace(run, totals=earlier.totals + run.totals, unless=earlier.unless | run.unless)
    return tuple(merged.values())


def _row_runs(kind: Kind, total: int, columns: _Ups, values_of: _Values) -> Iterator[Run]:
    moves = {up: _moves_of(Cell(kind, total, up), values_of) for up in columns}
    for move in _ORDER:
        if ups := tuple(up for up in moves if move in moves[up]):
            firsts = (moves[up][0] for up in ups)
            unless = frozenset(first for first in firsts if first and first is not move)
            yield Run(kind, move, (total,), ups, unless if move else frozenset())


def _moves_of(cell: Cell, values_of: _Values) -> tuple[Move | None, ...]:
    """A cell's best move, then those to fall back on where it is not allowed."""
    values = values_of(cell)
    best = best_of(values)
    if cell.kind is not Kind.PAIR:
        return tuple(dict.fromkeys((best, best_of(values, PLAIN))))
    if best_of(values, set(values) - {Move.SURRENDER}) is Move.SPLIT:
        return tuple(dict.fromkeys((best, Move.SPLIT)))
    if best is best_of(values_of(_as_total(cell))):
        return (None,)
    # With few decks a pair can differ from the other hands of its total, as 7,7 does against a 10.
    return (best,) if best in PLAIN else (best, None)


def _as_total(pair: Cell) -> Cell:
    hand = hand_of((pair.total, pair.total))
    return Cell(Kind.SOFT if hand.is_soft else Kind.HARD, hand.total, pair.up)

"""How good a move was, for a player who may be counting."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial

from blackjack_app.domain.counting import Count, System
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._cells import Cell, cell_of
from ._choice import TIE
from ._grading import Grade, Verdict, grade
from ._index_plays import IndexCall, IndexPlay, Indices, departures_at
from ._indices import cell_plays
from ._known_plays import PlaysByCell, plays_by_cell, shipped_plays
from ._long_hands import long_lengths
from ._situation import Situation
from ._strategy import chart_move
from ._values import full_counts

_PlaysIn = Callable[[Cell | None], tuple[IndexPlay, ...]]


def count_in(situation: Situation, system: System) -> Count:
    decks = situation.rules.decks
    seen = (full - left for full, left in zip(full_counts(decks), situation.unseen, strict=True))
    running = sum(tag * cards for tag, cards in zip(system.tags, seen, strict=True))
    return Count(system.starting_count(decks) + running, sum(situation.unseen), system)


def grade_with_count(
    situation: Situation,
    move: Move,
    offered: Collection[Move],
    *,
    system: System,
    held_to: Indices | None = None,
    is_counter: bool = False,
    on_felt: int = 0,
    known: PlaysByCell | None = None,
) -> Grade:
    """As `grade`, and with the two verdicts about indices.

    Unless the system's plays are `known` or shipped, it may solve those of the move's own cell.
    Only one who `is_counter` is told of indices, also of one that was not due. `on_felt` is as in `Count`.
    """
    plain, rules = grade(situation, move, offered), situation.rules
    # Indices are for totals, which say too little of a hand near a Charlie.
    if not rules.is_countable or situation.has_run_out or len(situation.hand) in long_lengths(rules):
        return plain
    if not (is_counter or held_to) and plain.verdict is not Verdict.MISTAKE:
        return plain  # An index could only excuse a mistake.
    plays_in = partial(_plays_in, rules, system, known or shipped_plays(rules, system))
    count = replace(count_in(situation, system), on_felt=on_felt)
    if move is not plain.chart_move:
        if followed := next(
            (call for call in _due(situation, count, offered, plays_in) if call.play.departure is move), None
        ):
            return _followed(plain, followed, is_counter=is_counter)
    elif held_to and (missed := _missed(held_to, count, plain, offered)):
        return replace(plain, verdict=Verdict.MISSED, index=missed)
    return replace(plain, index=_not_due(count, plain, move, offered, plays_in)) if is_counter else plain


def _plays_in(
    rules: Rules, system: System, known: PlaysByCell | None, cell: Cell | None
) -> tuple[IndexPlay, ...]:
    return (known or plays_by_cell(cell_plays(rules, system, cell))).get(cell, ())


def _followed(plain: Grade, call: IndexCall, *, is_counter: bool) -> Grade:
    """It is no mistake for anyone, since they may be counting without having said so."""
    if is_counter:
        return replace(plain, verdict=Verdict.INDEX, index=call)
    return plain if plain.verdict is Verdict.BEST else replace(plain, verdict=Verdict.INDEX)


def _missed(held_to: Indices, count: Count, plain: Grade, offered: Collection[Move]) -> IndexCall | None:
    """Only a play that is due however the decks left are judged, and that the very cards bear out."""
    plays, values = held_to.plays_in(plain.cell), plain.advice.values
    passed = [departures_at(reading, plays, plain.chart_move, offered) for reading in count.readings]
    if not all(passed) or values[passed[0][-1].departure] <= values[plain.chart_move] + TIE:
        return None
    return IndexCall(count.system, count.to_play_by, passed[0][-1])


def _not_due(
    count: Count, plain: Grade, move: Move, offered: Collection[Move], plays_in: _PlaysIn
) -> IndexCall | None:
    """The play behind a mistake. Insurance always has its own, since a counter's rule is not "never"."""
    if plain.cell and plain.verdict is not Verdict.MISTAKE:
        return None
    for play in plays_in(plain.cell):
        is_too_soon = move in play.moves and play.move_at(count.to_play_by) is play.usual is plain.chart_move
        if is_too_soon or (move is play.departure and play.hidden_by in offered):
            return IndexCall(count.system, count.to_play_by, play)
    return None


def _due(
    situation: Situation, count: Count, offered: Collection[Move], plays_in: _PlaysIn
) -> Iterator[IndexCall]:
    """Every play that a counter could be following."""
    plays = plays_in(cell_of(situation, offered))
    by_chart, is_split_due = chart_move(situation, offered), True
    for reading in count.readings:
        passed = departures_at(reading, plays, by_chart, offered)
        yield from (IndexCall(count.system, reading, play) for play in passed)
        is_split_due &= (passed[-1].departure if passed else by_chart) is Move.SPLIT
    if Move.SPLIT in offered and not is_split_due:
        # People play a pair that they do not split by the index of its total.
        yield from _due(situation, count, [move for move in offered if move is not Move.SPLIT], plays_in)

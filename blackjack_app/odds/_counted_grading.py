"""How good a move was, for a player who may be counting."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from blackjack_app.domain.counting import Count, System
from blackjack_app.domain.moves import Move

from ._cells import Cell, cell_of
from ._grading import Grade, Verdict, grade
from ._index_plays import IndexCall, Indices, departures_at
from ._indices import cell_plays
from ._situation import Situation
from ._strategy import chart_move
from ._values import full_counts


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
) -> Grade:
    """As `grade`, and with the two verdicts about indices. It solves no cell but the move's own."""
    plain = grade(situation, move, offered)
    if not situation.rules.is_countable or situation.has_run_out:
        return plain
    count = count_in(situation, system)
    if move is plain.chart_move:
        missed = _missed(held_to, count, plain.cell, offered) if held_to else None
        return replace(plain, verdict=Verdict.MISSED, index=missed) if missed else plain
    followed = next((call for call in _due(situation, count, offered) if call.play.departure is move), None)
    return replace(plain, verdict=Verdict.INDEX, index=followed) if followed else plain


def _missed(held_to: Indices, count: Count, cell: Cell | None, offered: Collection[Move]) -> IndexCall | None:
    """Only a play that is due however the decks left are judged."""
    plays, by_chart = held_to.plays_in(cell), held_to.chart_move(cell, offered)
    passed = [departures_at(reading, plays, by_chart, offered) for reading in count.readings]
    return IndexCall(count.system, count.to_play_by, passed[0][-1]) if all(passed) else None


def _due(situation: Situation, count: Count, offered: Collection[Move]) -> Iterator[IndexCall]:
    """Every play that a counter could be following."""
    plays = cell_plays(situation.rules, count.system, cell_of(situation, offered))
    by_chart, is_split_due = chart_move(situation, offered), True
    for reading in count.readings:
        passed = departures_at(reading, plays, by_chart, offered)
        yield from (IndexCall(count.system, reading, play) for play in passed)
        is_split_due &= (passed[-1].departure if passed else by_chart) is Move.SPLIT
    if Move.SPLIT in offered and not is_split_due:
        # People play a pair that they do not split by the index of its total.
        yield from _due(situation, count, [move for move in offered if move is not Move.SPLIT])

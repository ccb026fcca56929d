"""The chart's rows for hands that are near a Charlie, where a card is worth more than the total says."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules

from ._advice import solve_moves
from ._cache_keys import rules_of_totals
from ._cells import Cell, Kind, chart_rows, hands_of_length, off_the_top, ways_to_deal
from ._choice import best_of
from ._values import full_counts, without

PLAIN = (Move.HIT, Move.STAND)

_Values = Callable[[tuple[int, ...]], Mapping[Move, float]]


def long_lengths(rules: Rules) -> range:
    """One or two cards short of a Charlie. Further from it, a hand is played by its total."""
    return range(max(rules.charlie - 2, 3), rules.charlie)


def long_hand_move(rules: Rules, cell: Cell, cards: int) -> Move | None:
    """`None` for a hand that is not near a Charlie. No other cell is computed."""
    return _solve(rules_of_totals(rules), cell, cards) if cards in long_lengths(rules) else None


def long_column(rules: Rules, up: int | None, values_of: _Values) -> Iterator[tuple[tuple[int, Cell], Move]]:
    """Each such hand's number of cards and cell, with its move."""
    cells = [Cell(kind, total, up) for kind, total in chart_rows(rules) if kind is not Kind.PAIR]
    for cards in long_lengths(rules):
        yield from (((cards, cell), move) for cell in cells if (move := _best(rules, cell, cards, values_of)))


@lru_cache(maxsize=1024)
def _solve(rules: Rules, cell: Cell, cards: int) -> Move | None:
    return _best(rules, cell, cards, lambda hand: solve_moves(off_the_top(rules, hand, cell.up), PLAIN)[1])


def _best(rules: Rules, cell: Cell, cards: int, values_of: _Values) -> Move | None:
    """On average over the hands that make this total. `None` if there is none."""
    shoe = without(full_counts(rules.decks), cell.up)
    ways = {hand: ways_to_deal(shoe, hand) for hand in hands_of_length(cell, cards)}
    solved = [(count, values_of(hand)) for hand, count in ways.items() if count]
    if not solved:
        return None
    return best_of({move: sum(count * values[move] for count, values in solved) for move in PLAIN})

"""Picking the best move when values can tie."""

from collections.abc import Collection, Mapping

from blackjack_app.domain.moves import Move

TIE = 1e-12
"""Small shoes have exact ties, which rounding must not break."""

_PLAINEST_FIRST = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.DECLINE, Move.INSURE)


def best_of(values: Mapping[Move, float], among: Collection[Move] | None = None) -> Move:
    """The move of the highest value. A tie goes to the plainer move: stand, then hit."""
    moves = [move for move in _PLAINEST_FIRST if move in values and (among is None or move in among)]
    highest = max(values[move] for move in moves)
    return next(move for move in moves if values[move] >= highest - TIE)


def best_first(values: Mapping[Move, float]) -> tuple[Move, ...]:
    """Down to standing, which is always offered."""
    ranked: list[Move] = []
    while Move.STAND not in ranked:
        ranked.append(best_of(values, [move for move in values if move not in ranked]))
    return tuple(ranked)

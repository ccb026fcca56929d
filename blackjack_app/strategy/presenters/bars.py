"""The values of moves, laid out as bars."""

from dataclasses import dataclass

from blackjack_app.domain.moves import Move
from blackjack_app.strategy.queries.grades import Assessment

BAR_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Span:
    """A value as it is drawn, from zero in the middle of `BAR_WIDTH`."""

    start: int
    length: int

    @property
    def is_loss(self) -> bool:
        return self.start < BAR_WIDTH // 2


@dataclass(frozen=True, slots=True)
class Bar:
    move: Move
    value: float
    span: Span
    is_best: bool
    is_chosen: bool = False
    is_offered: bool = True


def bars_of(
    values: dict[Move, float],
    *,
    best: Move,
    chosen: Move | None = None,
    offered: tuple[Move, ...] | None = None,
) -> list[Bar]:
    """The most valuable move first. The longest bar fills its half."""
    half = BAR_WIDTH // 2
    scale = half / max(*map(abs, values.values()), 0.05)
    found = []
    for move, value in sorted(values.items(), key=lambda item: -item[1]):
        length = max(round(abs(value) * scale), 1)
        is_offered = offered is None or move in offered
        span = Span(half - length * (value < 0), length)
        found.append(Bar(move, value, span, move == best, move == chosen, is_offered))
    return found


def bars(assessed: Assessment) -> list[Bar]:
    values = assessed.advice.values
    return bars_of(values, best=assessed.best, chosen=assessed.chosen, offered=assessed.offered)


def offered_bars(assessed: Assessment) -> list[Bar]:
    return [bar for bar in bars(assessed) if bar.is_offered]

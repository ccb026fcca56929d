"""One cell's moves against the count, with its index plays marked."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from blackjack_app import odds
from blackjack_app.core.plots import SIZE, Mark, Plot, Series, plot
from blackjack_app.domain.counting import System
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.models.labels import MOVE_LABELS
from blackjack_app.strategy.text.coach import share_of_bet, signed_count
from blackjack_app.strategy.text.counting import count_name, index_rule


@dataclass(frozen=True, slots=True)
class CountPlot:
    plot: Plot
    lines: list[tuple[Move, Mark]]
    plays: tuple[odds.IndexPlay, ...]
    crossings: dict[str, int]
    """Each index, with its place along the plot's width."""


def count_plot(rules: Rules, system: System, cell: odds.Cell | None) -> CountPlot:
    values, plays = odds.values_by_count(rules, system, cell), odds.cell_plays(rules, system, cell)
    lowest, highest = min(values), max(values)
    moves = _rivals(values[(lowest + highest) // 2], plays)
    rows = [[signed_count(count), *(share_of_bet(values[count][move]) for move in moves)] for count in values]
    drawn = plot(
        _("Each move’s value against the count"),
        " ".join(map(index_rule, plays)) or _("No count changes the move here."),
        [Series(MOVE_LABELS[move], "line", [each[move] for each in values.values()]) for move in moves],
        ends=(signed_count(lowest), signed_count(highest)),
        tick_text=lambda value: f"{value:+.0%}".replace("-", "−") if round(value, 2) else "0%",
        table=([count_name(system), *(MOVE_LABELS[move] for move in moves)], rows),
        least_step=0.01,
    )
    crossings = {
        signed_count(play.index): SIZE * (play.index - lowest) // (highest - lowest) for play in plays
    }
    return CountPlot(drawn, list(zip(moves, drawn.marks, strict=True)), plays, crossings)


def _rivals(values: dict[Move, float], plays: tuple[odds.IndexPlay, ...]) -> list[Move]:
    """The best two and those of the plays. A hopeless move would flatten the lines that matter."""
    best_two = sorted(values, key=lambda move: -values[move])[:2]
    in_plays = [move for play in plays for move in play.moves]
    return [move for move in values if move in (*best_two, *in_plays)]

"""A chart as `BotChart` stores it, and read back."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.domain.rules import Rules
from blackjack_app.models import BotChart, RoundValue


@dataclass(frozen=True, slots=True)
class StoredChart:
    moves: Mapping[str, str]

    def move(self, situation: odds.Situation, offered: Collection[Move]) -> Move:
        """What `odds.chart_move` answers, without ever solving anything."""
        cell = odds.cell_of(situation, offered)
        if cell is None:
            return Move.DECLINE
        return next(move for move in map(Move, self.moves[str(cell)].split()) if move in offered)


def has_stored_chart(rules: Rules) -> bool:
    return BotChart.objects.filter(pk=RoundValue.key_of(rules)).exists()


def stored_chart(rules: Rules) -> StoredChart:
    return StoredChart(BotChart.objects.get(pk=RoundValue.key_of(rules)).moves)


def ranked_moves(chart: odds.Chart) -> dict[str, str]:
    return {
        str(each.cell): " ".join(odds.best_first(each.values)) for row in chart.rows for each in row.cells
    }

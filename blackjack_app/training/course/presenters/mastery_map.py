"""The chart, marked by what a player knows."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from blackjack_app import odds
from blackjack_app.domain.moves import Move
from blackjack_app.strategy.presenters.chart import Play, sections_of
from blackjack_app.training.drills.queries.mastery import Memory, Standing
from blackjack_app.training.drills.queries.questions import index_topic


@dataclass(frozen=True, slots=True)
class Mark:
    standing: Standing
    sign: str
    label: StrOrPromise


_MARKS = {
    mark.standing: mark
    for mark in (
        Mark(Standing.KNOWN, "✓", pgettext_lazy("mastery", "Known")),
        Mark(Standing.LEARNING, "~", pgettext_lazy("mastery", "Learning")),
        Mark(Standing.DUE, "↻", _("Due for review")),
        Mark(Standing.MISSED, "✗", _("Missed last time")),
        Mark(Standing.NEW, "", _("Not met yet")),
    )
}

_Row = tuple[int, list[tuple[odds.Cell, Play, Mark]]]


@dataclass(frozen=True, slots=True)
class MasteryMap:
    ups: tuple[int | None, ...]
    sections: dict[odds.Kind, list[_Row]]

    @property
    def legend(self) -> list[tuple[Mark, int]]:
        """Each mark with the number of its cells."""
        rows = (cells for section in self.sections.values() for _total, cells in section)
        counts = Counter(mark.standing for cells in rows for _cell, _play, mark in cells)
        return [(mark, counts[standing]) for standing, mark in _MARKS.items()]


def mastery_map(chart: odds.Chart, memories: Mapping[str, Memory], now: datetime) -> MasteryMap:
    sections = {
        section.kind: [
            (
                row.total,
                [(cell, play, _mark_of(memories.get(str(cell)), now)) for cell, play in row.plays.items()],
            )
            for row in section.rows
        ]
        for section in sections_of(chart)
    }
    return MasteryMap(chart.ups, sections)


def index_map(
    indices: odds.Indices, memories: Mapping[str, Memory], now: datetime
) -> list[tuple[odds.IndexPlay, list[tuple[Move, Mark]]]]:
    """Each play with a mark for either side of its index."""

    def side(play: odds.IndexPlay, move: Move) -> tuple[Move, Mark]:
        return move, _mark_of(memories.get(index_topic(indices.system, play, move)), now)

    return [(play, [side(play, move) for move in play.moves]) for play in indices.ranked]


def _mark_of(memory: Memory | None, now: datetime) -> Mark:
    return _MARKS[memory.standing(now) if memory else Standing.NEW]

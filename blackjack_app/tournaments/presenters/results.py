"""The end of a tournament: its podium, and each table's stacks as a plot."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from blackjack_app.core.amounts import chips, short_number
from blackjack_app.core.plots import Plot, Series, plot
from blackjack_app.domain.tournament import PODIUM_PLACES
from blackjack_app.models import Tournament
from blackjack_app.strategy.services.calculations import played_round_value
from blackjack_app.tournaments.queries.overview import Overview
from blackjack_app.tournaments.queries.results import Results, StageResult, TableResult, results_of
from blackjack_app.tournaments.queries.standings import Standing
from blackjack_app.tournaments.text import table_title


@dataclass(frozen=True, slots=True)
class TableStory:
    title: str
    plot: Plot | None
    """A play-off is one hand, and has none."""
    round_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ResultsView:
    facts: Results
    winner: Standing | None
    podium: tuple[Standing, ...]
    stories: tuple[TableStory, ...]
    """The final first."""
    was_played_off: bool


def results_view(tournament: Tournament, overview: Overview) -> ResultsView:
    facts = results_of(tournament, played_round_value(tournament.rules))
    winner = next((each for each in overview.standings if each.is_winner), None)
    ranked = tuple(each for each in overview.standings if not each.is_removed)
    stories = (
        _story(stage, table) for stage in reversed(facts.stages) for table in stage.tables if table.round_ids
    )
    was_played_off = any(table.play_off for stage in facts.stages if stage.is_final for table in stage.tables)
    return ResultsView(
        facts, winner, ranked[:PODIUM_PLACES] if winner else (), tuple(stories), was_played_off
    )


def _story(stage: StageResult, table: TableResult) -> TableStory:
    title = table_title(
        stage=stage.number, is_final=stage.is_final, table=table.number, play_off=table.play_off
    )
    return TableStory(title, None if table.play_off else _stacks_plot(title, table), table.round_ids)


def _stacks_plot(title: str, table: TableResult) -> Plot:
    lines = sorted(table.lines, key=lambda line: -line.stacks[-1])
    peak = max(lines, key=lambda line: max(line.stacks))
    summary = _("The tallest stack was %(name)s’s, at %(chips)s.")
    by_hand = zip(*(line.stacks for line in lines), strict=True)
    return plot(
        title,
        summary % {"name": peak.who.name, "chips": chips(max(peak.stacks))},
        # The leader is drawn last, on top.
        [Series(line.who.name, "line", line.stacks) for line in reversed(lines)],
        ends=(_("The start"), _("Hand %(number)s") % {"number": len(table.round_ids)}),
        tick_text=short_number,
        table=(
            [_("Hand"), *(line.who.name for line in lines)],
            [[str(hand), *map(chips, stacks)] for hand, stacks in enumerate(by_hand)],
        ),
    )

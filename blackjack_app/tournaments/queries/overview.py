"""A tournament as it stands: its stages, their tables and the standings."""

from dataclasses import dataclass

from django.db.models import Sum

from blackjack_app.models import Tournament

from .progress import Group, Progress, SeatedTable, progress_of
from .standings import Standing, overall_standings, table_standings


@dataclass(frozen=True, slots=True)
class TableOverview:
    code: str
    number: int
    hand_number: int
    hands: int
    play_off: int
    """Which hand of a play-off this table is for, from 1; otherwise 0."""
    places: int
    is_done: bool
    is_skipped: bool
    standings: tuple[Standing, ...]

    @property
    def is_play_off(self) -> bool:
        return self.play_off > 0

    @property
    def is_last_hand(self) -> bool:
        return self.hand_number == self.hands and not (self.is_done or self.is_play_off)

    @property
    def has_only_bots(self) -> bool:
        """It is in play, and no person is still in."""
        return not self.is_done and all(each.is_bot or each.is_out for each in self.standings)

    @property
    def may_be_skipped(self) -> bool:
        return self.has_only_bots and not self.is_skipped

    def standing_of(self, player_id: int) -> Standing | None:
        return next((each for each in self.standings if each.player_id == player_id), None)


@dataclass(frozen=True, slots=True)
class StageOverview:
    number: int
    is_final: bool
    places: int
    """How many go on from each table; 1 in the final."""
    all_tables: tuple[TableOverview, ...]
    """Each table, followed by its play-offs."""

    @property
    def may_be_skipped(self) -> bool:
        return any(table.may_be_skipped for table in self.tables)

    @property
    def tables(self) -> tuple[TableOverview, ...]:
        """One for each number: the table, or its latest play-off."""
        return tuple({table.number: table for table in self.all_tables}.values())


@dataclass(frozen=True, slots=True)
class Overview:
    stamp: str
    stages: tuple[StageOverview, ...]
    standings: tuple[Standing, ...]

    @property
    def stage(self) -> StageOverview | None:
        """The current one; `None` before the start."""
        return self.stages[-1] if self.stages else None

    @property
    def others(self) -> tuple[Standing, ...]:
        """Those who did not reach the current stage."""
        return tuple(each for each in self.standings if self.stage and each.stage != self.stage.number)

    @property
    def finalists(self) -> tuple[Standing, ...]:
        return tuple(each for each in self.standings if self.stage and each.stage == self.stage.number)

    def table(self, code: str) -> TableOverview | None:
        return next((each for stage in self.stages for each in stage.all_tables if each.code == code), None)


def stamp_of(tournament: Tournament) -> str:
    """Changes with the tournament and with any of its tables. It takes one query."""
    tables = tournament.stages.aggregate(versions=Sum("tables__table__version", default=0))
    # With the time, because a restored backup counts through the same versions again.
    return f"{tournament.version}-{int(tournament.changed_at.timestamp()):x}-{tables['versions']}"


def overview_of(tournament: Tournament) -> Overview:
    # The stamp first, so that what is shown is never older than it.
    stamp = stamp_of(tournament)
    progress = progress_of(tournament)
    stages = tuple(_stage(progress, groups) for groups in progress.stages)
    return Overview(stamp, stages, overall_standings(progress))


def _stage(progress: Progress, groups: list[Group]) -> StageOverview:
    stage = groups[0].stage
    tables = tuple(_table(progress, group, seated) for group in groups for seated in group.tables)
    return StageOverview(stage.number, stage.is_final, stage.places, tables)


def _table(progress: Progress, group: Group, seated: SeatedTable) -> TableOverview:
    table = seated.table
    return TableOverview(
        code=table.code,
        number=seated.row.number,
        hand_number=table.hand_number,
        hands=table.hand_limit,
        play_off=seated.row.play_off,
        places=table.places,
        is_done=table.ended_at is not None,
        is_skipped=table.is_skipped,
        standings=table_standings(progress, group, seated),
    )

"""A tournament's rows, put together. A seat's `chips` gives its bet away, so no template may get these."""

from dataclasses import dataclass
from itertools import groupby

from blackjack_app.core.batches import grouped
from blackjack_app.domain.tournament import Cut, cut_after
from blackjack_app.models import Entrant, EntrantSeat, GameSession, Seat, Stage, StageTable, Tournament


@dataclass(frozen=True, slots=True)
class SeatedTable:
    row: StageTable
    seats: dict[int, Seat]
    """By entrant, as are the stacks."""
    starting_chips: dict[int, int]
    stacks: dict[int, int]
    """After the last hand that was settled."""

    @property
    def table(self) -> GameSession:
        return self.row.table


@dataclass(frozen=True, slots=True)
class Group:
    """A table of a stage, followed by its play-offs."""

    tables: tuple[SeatedTable, ...]
    cut: Cut
    """As it would fall now."""

    @property
    def stage(self) -> Stage:
        return self.latest.row.stage

    @property
    def latest(self) -> SeatedTable:
        return self.tables[-1]


@dataclass(frozen=True, slots=True)
class Progress:
    tournament: Tournament
    entrants: dict[int, Entrant]
    """In the order that they joined."""
    groups: tuple[Group, ...]

    @property
    def stages(self) -> list[list[Group]]:
        return [list(groups) for _stage, groups in groupby(self.groups, lambda group: group.stage.pk)]

    @property
    def current_groups(self) -> list[Group]:
        return self.stages[-1] if self.groups else []

    @property
    def tables(self) -> list[SeatedTable]:
        return [table for group in self.groups for table in group.tables]

    @property
    def missed_hands(self) -> dict[int, int]:
        """By entrant, at their last table."""
        return {pk: seat.missed_rounds for table in self.tables for pk, seat in table.seats.items()}


def progress_of(tournament: Tournament) -> Progress:
    # The tables before their seats: without a lock, one that has ended must come with its last stacks.
    tables = StageTable.objects.filter(stage__tournament=tournament).select_related("stage", "table")
    rows = list(tables.order_by("stage__number", "number", "play_off"))
    links = EntrantSeat.objects.filter(
        entrant__tournament=tournament, entrant__gave_way=False
    ).select_related("seat")
    by_table = grouped(links.order_by("entrant") if rows else (), lambda link: link.seat.session_id)
    everyone = {entrant.pk: entrant for entrant in tournament.entrants.order_by("pk")}
    seated = (_seated(row, by_table[row.table_id]) for row in rows)
    runs = groupby(seated, lambda each: (each.row.stage_id, each.row.number))
    groups = tuple(_group(tuple(run), everyone) for _key, run in runs)
    # Once there are tables, by their seats: someone may have come late between two of these reads.
    shown = {pk for group in groups for pk in group.tables[0].seats} if groups else everyone
    return Progress(tournament, {pk: each for pk, each in everyone.items() if pk in shown}, groups)


def _seated(row: StageTable, links: list[EntrantSeat]) -> SeatedTable:
    seats = {link.entrant_id: link.seat for link in links}
    starting = {link.entrant_id: link.starting_chips for link in links}
    return SeatedTable(row, seats, starting, {pk: starting[pk] + seat.profit for pk, seat in seats.items()})


def _group(tables: tuple[SeatedTable, ...], entrants: dict[int, Entrant]) -> Group:
    first, *play_offs = tables
    stacks = {pk: chips for pk, chips in first.stacks.items() if entrants[pk].removed_at is None}
    played_off = [each.stacks for each in play_offs if each.table.ended_at]
    return Group(tables, cut_after(stacks, played_off, places=first.row.stage.places))

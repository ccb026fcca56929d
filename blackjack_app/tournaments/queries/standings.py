"""Entrants by place, at one table and over all."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from blackjack_app.domain.tournament import places_of
from blackjack_app.models import Entrant, Tournament

from .progress import Group, Progress, SeatedTable, progress_of


@dataclass(frozen=True, slots=True)
class Standing:
    entrant_id: int
    player_id: int | None
    name: str
    chips: int
    """After the last hand that was settled, so that it gives no bet away."""
    seat_id: int | None = None
    face: str = ""
    """Once they have had a seat."""
    place: int = 1
    gap: int = 0
    """How many chips they are behind the leader of their table."""
    stage: int = 0
    """The number of the stage that these chips are from; 0 before the start."""
    is_out: bool = False
    """Their stack is under the minimum, or they were removed."""
    is_removed: bool = False
    is_absent: bool = False
    goes_on: bool = False
    """While the table plays: would go on, or in the final win, if it ended now."""
    is_winner: bool = False

    @property
    def is_bot(self) -> bool:
        return self.player_id is None


def standings_of(tournament: Tournament) -> tuple[Standing, ...]:
    """Every entrant. Before the start they are in the order that they joined."""
    return overall_standings(progress_of(tournament))


def overall_standings(progress: Progress) -> tuple[Standing, ...]:
    """Finalists come before the others, and each is ranked by the chips of their last stage."""
    chips = progress.tournament.chips
    last = {pk: Standing(pk, each.player_id, each.name, chips) for pk, each in progress.entrants.items()}
    for group in progress.groups:
        last |= {each.entrant_id: each for each in table_standings(progress, group, group.tables[0])}
    scores = {pk: (not each.is_removed, each.is_winner, each.stage, each.chips) for pk, each in last.items()}
    return _ranked(last, scores)


def table_standings(progress: Progress, group: Group, seated: SeatedTable) -> tuple[Standing, ...]:
    through = _through(progress, group)
    leader = max(
        (chips for pk, chips in seated.stacks.items() if not progress.entrants[pk].removed_at), default=0
    )
    found = {pk: _standing(progress.entrants[pk], seated, leader, through) for pk in seated.seats}
    return _ranked(found, {pk: (not each.is_removed, each.goes_on, each.chips) for pk, each in found.items()})


def _through(progress: Progress, group: Group) -> Collection[int]:
    if group.stage == progress.groups[-1].stage:
        return group.cut.through
    # A finalist who is removed later is not replaced.
    return progress.groups[-1].tables[0].seats.keys()


def _standing(entrant: Entrant, seated: SeatedTable, leader: int, through: Collection[int]) -> Standing:
    seat, chips = seated.seats[entrant.pk], seated.stacks[entrant.pk]
    is_removed = entrant.removed_at is not None
    return Standing(
        entrant_id=entrant.pk,
        player_id=entrant.player_id,
        name=entrant.name,
        chips=chips,
        seat_id=seat.pk,
        face=seat.shown_face,
        gap=max(leader - chips, 0),
        stage=seated.row.stage.number,
        is_out=is_removed or chips < seated.table.bet_limits[0],
        is_removed=is_removed,
        is_absent=seat.is_absent,
        goes_on=entrant.pk in through,
        is_winner=entrant.is_winner,
    )


def _ranked(standings: Mapping[int, Standing], scores: Mapping[int, tuple[int, ...]]) -> tuple[Standing, ...]:
    placed = (replace(standings[pk], place=place) for pk, place in places_of(scores).items())
    return tuple(sorted(placed, key=lambda each: (each.place, each.entrant_id)))

"""Places, and who goes on. An entrant is a number, and a lower one joined earlier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MAX_PLAY_OFFS = 5


@dataclass(frozen=True, slots=True)
class Cut:
    through: tuple[int, ...]
    tied: tuple[int, ...] = ()
    """Those who must play off for the `open_places`."""
    open_places: int = 0


def places_of(scores: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    """The highest score is first. Equal ones share a place, and the next is left out: 1, 2, 2, 4."""
    return {entrant: 1 + sum(other > own for other in scores.values()) for entrant, own in scores.items()}


def cut_after(stacks: Mapping[int, int], play_offs: Sequence[Mapping[int, int]] = (), *, places: int) -> Cut:
    """Who takes a table's `places`, given its stacks and those after each play-off hand so far."""
    cut = _narrowed(Cut((), tuple(sorted(stacks)), places), stacks)
    for play_off in play_offs:
        cut = _narrowed(cut, play_off)
    if len(play_offs) < MAX_PLAY_OFFS:
        return cut
    return Cut(cut.through + cut.tied[: cut.open_places])


def _narrowed(cut: Cut, stacks: Mapping[int, int]) -> Cut:
    if len(cut.tied) <= cut.open_places:
        return Cut(cut.through + cut.tied)
    # Someone can be tied without having played off, if those ahead of them have left since.
    chips = {entrant: stacks.get(entrant, 0) for entrant in cut.tied}
    needed = sorted(chips.values(), reverse=True)[cut.open_places - 1]
    ahead = tuple(entrant for entrant in cut.tied if chips[entrant] > needed)
    level = tuple(entrant for entrant in cut.tied if chips[entrant] == needed)
    if len(ahead) + len(level) == cut.open_places:
        return Cut(cut.through + ahead + level)
    return Cut(cut.through + ahead, level, cut.open_places - len(ahead))

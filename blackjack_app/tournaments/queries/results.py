"""How a tournament went: every stack after every hand, and what was skill and what was luck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from blackjack_app.core.batches import grouped
from blackjack_app.models import Decision, Entrant, Tournament, Wager

from .progress import Progress, SeatedTable, progress_of


@dataclass(frozen=True, slots=True)
class Who:
    entrant_id: int
    name: str
    is_bot: bool


@dataclass(frozen=True, slots=True)
class StackLine:
    who: Who
    stacks: tuple[int, ...]
    """At the start, and after each hand of their table."""


@dataclass(frozen=True, slots=True)
class TableResult:
    number: int
    play_off: int
    round_ids: tuple[int, ...]
    """One for each hand, in order."""
    lines: tuple[StackLine, ...]


@dataclass(frozen=True, slots=True)
class StageResult:
    number: int
    is_final: bool
    tables: tuple[TableResult, ...]

    @property
    def lines(self) -> tuple[StackLine, ...]:
        """Without the play-offs, which have stacks of their own."""
        return tuple(line for table in self.tables if not table.play_off for line in table.lines)


@dataclass(frozen=True, slots=True)
class Skill:
    who: Who
    moves: int
    mistakes: int
    cost_per_bet: float
    """What their mistakes gave up in a hand that they played, on average, as a share of its bet."""

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / self.moves


@dataclass(frozen=True, slots=True)
class Luck:
    who: Who
    profit: int
    expected: int
    """What their bets and moves were worth."""

    @property
    def luck(self) -> int:
        return self.profit - self.expected


@dataclass(frozen=True, slots=True)
class CostlyMistake:
    who: Who
    round_id: int
    step: int
    move: str
    best: str
    cost: int


@dataclass(frozen=True, slots=True)
class Results:
    """All but the stages rest on grades, and so are empty until the tournament is over."""

    stages: tuple[StageResult, ...]
    skills: tuple[Skill, ...] = ()
    """Of the people who chose any move, the best first."""
    lucks: tuple[Luck, ...] = ()
    """The luckiest first."""
    costliest_mistake: CostlyMistake | None = None

    @property
    def best_player(self) -> Skill | None:
        """Among those with at least half the moves of the busiest, since two right moves prove nothing."""
        if len(self.skills) < 2:
            return None  # There was nobody to play better than.
        most = max(skill.moves for skill in self.skills)
        return next((skill for skill in self.skills if skill.accuracy and 2 * skill.moves >= most), None)

    @property
    def luckiest(self) -> Luck | None:
        return next(iter(self.lucks), None)


def results_of(tournament: Tournament, round_value: float) -> Results:
    """`round_value` is what a bet of 1 is worth under its rules, which luck is measured from."""
    progress = progress_of(tournament)
    owners = {seat.pk: pk for table in progress.tables for pk, seat in table.seats.items()}
    wagers = list(Wager.objects.settled().filter(seat__in=owners).order_by("round", "pk"))
    stages = _stages(progress, wagers)
    if not tournament.is_over:
        return Results(stages)
    by_entrant = grouped(wagers, lambda wager: owners[wager.seat_id])
    played = {_who(entrant): by_entrant[pk] for pk, entrant in progress.entrants.items() if by_entrant[pk]}
    graded = Decision.objects.filter(wager__seat__in=owners, verdict=Decision.Verdict.MISTAKE)
    mistakes = grouped(graded.defer("advice").order_by("pk"), lambda decision: decision.wager_id)
    skills = filter(None, (_skill(who, own, mistakes) for who, own in played.items()))
    lucks = (_luck(who, own, mistakes, round_value) for who, own in played.items())
    return Results(
        stages,
        tuple(sorted(skills, key=lambda skill: (skill.cost_per_bet, -skill.accuracy, -skill.moves))),
        tuple(sorted(lucks, key=lambda luck: -luck.luck)),
        _costliest(played, mistakes),
    )


_Mistakes = defaultdict[int, list[Decision]]
"""By wager."""


def _who(entrant: Entrant) -> Who:
    return Who(entrant.pk, entrant.name, entrant.is_bot)


def _stages(progress: Progress, wagers: Sequence[Wager]) -> tuple[StageResult, ...]:
    return tuple(
        StageResult(
            groups[0].stage.number,
            groups[0].stage.is_final,
            tuple(_table(progress, seated, wagers) for group in groups for seated in group.tables),
        )
        for groups in progress.stages
    )


def _table(progress: Progress, seated: SeatedTable, wagers: Sequence[Wager]) -> TableResult:
    seat_ids = {seat.pk for seat in seated.seats.values()}
    profits = {(each.round_id, each.seat_id): each.profit or 0 for each in wagers if each.seat_id in seat_ids}
    round_ids = tuple(dict.fromkeys(round_id for round_id, _seat_id in profits))
    lines = []
    for pk, seat in seated.seats.items():
        changes = (profits.get((round_id, seat.pk), 0) for round_id in round_ids)
        stacks = tuple(accumulate(changes, initial=seated.starting_chips[pk]))
        lines.append(StackLine(_who(progress.entrants[pk]), stacks))
    return TableResult(seated.row.number, seated.row.play_off, round_ids, tuple(lines))


def _skill(who: Who, wagers: Sequence[Wager], mistakes: _Mistakes) -> Skill | None:
    chosen = [wager for wager in wagers if wager.counted_moves]
    if not chosen:
        return None
    cost = sum(each.cost / wager.bet for wager in chosen for each in mistakes[wager.pk] if each.counts)
    moves = sum(wager.counted_moves for wager in chosen)
    return Skill(who, moves, sum(wager.mistakes for wager in chosen), cost / len(chosen))


def _luck(who: Who, wagers: Sequence[Wager], mistakes: _Mistakes, round_value: float) -> Luck:
    # A stand that was made for an absent player counts here: its cost is no bad luck.
    cost = sum(each.cost for wager in wagers for each in mistakes[wager.pk])
    worth = round(sum(wager.bet for wager in wagers) * round_value)
    return Luck(who, sum(wager.profit or 0 for wager in wagers), worth - cost)


def _costliest(played: dict[Who, list[Wager]], mistakes: _Mistakes) -> CostlyMistake | None:
    found = (
        CostlyMistake(who, each.round_id, each.step, each.move, each.best, each.cost)
        for who, wagers in played.items()
        for wager in wagers
        for each in mistakes[wager.pk]
        if each.counts
    )
    return max(found, key=lambda mistake: mistake.cost, default=None)

"""Finished rounds."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from blackjack_app import models
from blackjack_app.core.batches import grouped
from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.hand import HandState
from blackjack_app.domain.rules import Rules
from blackjack_app.models import Player, Round, Wager
from blackjack_app.models.kinds import TableKind
from blackjack_app.models.labels import OUTCOME_FILTERS
from blackjack_app.tables.queries.felt import finished_felt, open_felt, settled_wager
from blackjack_app.tables.queries.felt_values import FeltView, WagerView
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tournaments.queries.finding import tables_hiding_grades, tables_of_unfinished_tournaments

PAGE_SIZE = 25


@dataclass(frozen=True, slots=True)
class HistoryFilter:
    game: str = ""
    outcome: str = ""
    start: datetime | None = None
    end: datetime | None = None
    had_mistake: bool = False


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    round_id: int
    finished_at: datetime | None
    rules: Rules
    kind: TableKind
    dealer: HandState
    wager: WagerView
    hand_number: int | None
    """Its place among the player's hands in the round, if they played several."""


@dataclass(frozen=True, slots=True)
class HistoryPage:
    entries: tuple[HistoryEntry, ...] = ()
    older: int | None = None
    """The key of the next page."""


def felt_of(round_row: Round) -> FeltView | None:
    """Any round as a watcher would see it; `None` if it has no cards."""
    if round_row.status == Round.Status.FINISHED:
        return finished_felt(round_row, round_row.session)
    state = load_state(round_row.session.code)
    if state is None or state.round is None or state.round_row.pk != round_row.pk:
        return None
    return open_felt(state.round_row, state.wagers, state.round, state.table.kind.unit)


def wagers_of(player: Player, wanted: HistoryFilter) -> QuerySet[Wager]:
    wagers = Wager.objects.settled().filter(player=player)
    lookups = {
        "round__session__game": wanted.game,
        "round__finished_at__gte": wanted.start,
        "round__finished_at__lt": wanted.end,
        "mistakes__gte": int(wanted.had_mistake),
    }
    if wanted.had_mistake:
        wagers = wagers.exclude(round__session__in=tables_of_unfinished_tournaments())
    if wanted.outcome:
        hands = models.Hand.objects.filter(outcome__in=OUTCOME_FILTERS[wanted.outcome])
        wagers = wagers.filter(Exists(hands.filter(wager=OuterRef("pk"))))
    return wagers.filter(**{lookup: value for lookup, value in lookups.items() if value})


def history_page(wagers: QuerySet[Wager], *, before: int | None = None) -> HistoryPage:
    """Newest first. Paging by key costs the same on every page."""
    wagers = wagers.order_by("-id")
    if before is not None:
        wagers = wagers.filter(id__lt=before)
    found = list(wagers.select_related("round__session").prefetch_related("hands")[: PAGE_SIZE + 1])
    older = found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None
    shown = found[:PAGE_SIZE]
    numbers = hand_numbers(wager.round_id for wager in shown if wager.round.session.kind.is_for_one)
    ungraded = tables_hiding_grades(wager.round.session for wager in shown)
    return HistoryPage(tuple(_entry(wager, numbers.get(wager.pk), ungraded) for wager in shown), older)


def hand_numbers(round_ids: Iterable[int]) -> dict[int, int]:
    """By wager, from 1 in dealing order, in those of these solo rounds that had several hands."""
    hands = Wager.objects.settled().of_people().filter(round__in=set(round_ids))
    rounds = grouped(hands.order_by("seat__position").values_list("round", "pk"), lambda row: row[0])
    several = (rows for rows in rounds.values() if len(rows) > 1)
    return {pk: number for rows in several for number, (_round, pk) in enumerate(rows, 1)}


def _entry(wager: Wager, hand_number: int | None, ungraded_tables: set[int]) -> HistoryEntry:
    round_row, table = wager.round, wager.round.session
    dealer = HandState(parse_cards(round_row.dealer_cards))
    shows_grades = table.pk not in ungraded_tables
    settled = settled_wager(wager, wager.hands.all(), table.kind.unit, shows_grades=shows_grades)
    return HistoryEntry(
        round_row.pk, round_row.finished_at, table.rules, table.kind, dealer, settled, hand_number
    )

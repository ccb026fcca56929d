"""Stored rounds with their tables and wagers, a batch at a time."""

from collections.abc import Collection
from dataclasses import dataclass

from blackjack_app.core.batches import grouped
from blackjack_app.models import GameSession, Round, Wager
from blackjack_app.models.rounds import DEALING_ORDER


@dataclass(frozen=True, slots=True)
class StoredRound:
    round_row: Round
    table: GameSession
    wagers: list[Wager]
    """In dealing order, with those that were refunded."""

    @property
    def dealt_to(self) -> list[Wager]:
        return [wager for wager in self.wagers if wager.status != Wager.Status.REFUNDED]


def stored_rounds(ids: Collection[int]) -> list[StoredRound]:
    """These rounds, in this order."""
    records = Round.objects.in_bulk(ids)
    tables = GameSession.objects.in_bulk({round_row.session_id for round_row in records.values()})
    found = Wager.objects.filter(round__in=ids).order_by(*DEALING_ORDER, "pk")
    wagers = grouped(found, lambda wager: wager.round_id)
    return [StoredRound(records[pk], tables[records[pk].session_id], wagers[pk]) for pk in ids]

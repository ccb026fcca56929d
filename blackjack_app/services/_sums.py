"""Adds each finished round to the running sums."""

from datetime import datetime
from typing import Any

from django.db.models import F
from django.utils import timezone

from blackjack_app.models import Decision, MistakeSums, Round, RoundSums, Wager
from blackjack_app.models.sums import BLOCK_ROUNDS
from blackjack_app.selectors.records import grouped
from blackjack_app.selectors.sums import PlayedHand, sums_of_round


def add_to_sums(
    *, record: Round, wagers: list[Wager], decisions: list[Decision], now: datetime, **_signal: Any
) -> None:
    """Listens to `round_settled`."""
    assert record.dealt_at is not None
    day = timezone.localdate(record.dealt_at, timezone.get_default_timezone())
    stretch = {"session_id": record.session_id, "block": record.number // BLOCK_ROUNDS, "day": day}
    mistakes = grouped(filter(_is_costly_mistake, decisions), lambda decision: decision.wager_id)
    for player_id, own in grouped(wagers, lambda wager: wager.player_id).items():
        if player_id is None:
            continue  # Bots count in nobody's sums.
        sums = sums_of_round([_played(wager, mistakes[wager.pk]) for wager in own])._asdict()
        added = {name: F(name) + amount for name, amount in sums.items() if amount}
        if not RoundSums.objects.filter(**stretch, player_id=player_id).update(**added, ended_at=now):
            RoundSums.objects.create(**stretch, player_id=player_id, **sums, ended_at=now)
        for decision in (decision for wager in own for decision in mistakes[wager.pk]):
            _add_mistake(decision, session_id=record.session_id, player_id=player_id, cell=decision.cell)


def _is_costly_mistake(decision: Decision) -> bool:
    return decision.counts and decision.verdict == Decision.Verdict.MISTAKE and decision.cost > 0


def _played(wager: Wager, mistakes: list[Decision]) -> PlayedHand:
    cost = sum(decision.cost for decision in mistakes)
    return PlayedHand(wager.bet, wager.profit or 0, wager.counted_moves, wager.mistakes, cost)


def _add_mistake(decision: Decision, **key: Any) -> None:
    row = MistakeSums.objects.filter(**key).select_related("worst").first()
    row = row or MistakeSums(**key, times=0, cost=0, worst=decision)
    row.times, row.cost = row.times + 1, row.cost + decision.cost
    row.worst = max(row.worst, decision, key=lambda each: (each.cost, each.pk))
    row.save()

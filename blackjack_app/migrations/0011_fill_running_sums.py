"""Sums up the rounds that were played before there were running sums."""

from collections.abc import Iterator
from datetime import date
from itertools import combinations, groupby, islice
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

BLOCK_ROUNDS = 100
BATCH_SIZE = 500

_Row = dict[str, Any]


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    names = ("Wager", "Decision", "RoundSums", "MistakeSums")
    wagers, decisions, round_sums, mistake_sums = (
        apps.get_model("blackjack_app", name).objects.using(schema_editor.connection.alias) for name in names
    )
    mistakes = decisions.filter(verdict="mistake", source="player", hinted=False, cost__gt=0)
    _store(round_sums, _round_sums(wagers.filter(status="settled", player__isnull=False), mistakes))
    _store(mistake_sums, _mistake_sums(mistakes.filter(wager__status="settled")))


def _store(stored: QuerySet[Any], rows: Iterator[_Row]) -> None:
    stored.all().delete()
    while batch := list(islice(rows, BATCH_SIZE)):
        stored.bulk_create(stored.model(**columns) for columns in batch)


def _round_sums(wagers: QuerySet[Any], mistakes: QuerySet[Any]) -> Iterator[_Row]:
    costs = mistakes.filter(wager=OuterRef("pk")).values("wager").annotate(total=Sum("cost")).values("total")
    whose = ("round__session", "player", "round__number")
    columns = (
        *whose,
        "round__dealt_at",
        "round__finished_at",
        "bet",
        "profit",
        "counted_moves",
        "mistakes",
        "cost",
    )
    rows = wagers.annotate(cost=Coalesce(Subquery(costs), 0)).order_by(*whose).values(*columns).iterator()
    blocks = groupby(
        rows, key=lambda row: (row["round__session"], row["player"], row["round__number"] // BLOCK_ROUNDS)
    )
    for (session_id, player_id, block), in_block in blocks:
        for day, hands in groupby(sorted(in_block, key=_day_of), key=_day_of):
            yield {
                "session_id": session_id,
                "player_id": player_id,
                "block": block,
                "day": day,
                **_sums(list(hands)),
            }


def _day_of(hand: _Row) -> date:
    return timezone.localdate(hand["round__dealt_at"], timezone.get_default_timezone())


def _sums(hands: list[_Row]) -> _Row:
    by_round = groupby(hands, key=lambda hand: hand["round__number"])
    bets_by_round = [[hand["bet"] for hand in of_round] for _number, of_round in by_round]
    return {
        "ended_at": hands[-1]["round__finished_at"],
        "rounds": len(bets_by_round),
        "bets": sum(hand["bet"] for hand in hands),
        "bet_squares": sum(hand["bet"] ** 2 for hand in hands),
        "bet_products": sum(one * other for bets in bets_by_round for one, other in combinations(bets, 2)),
        "mistake_cost": sum(hand["cost"] for hand in hands),
        **{name: sum(hand[name] for hand in hands) for name in ("profit", "counted_moves", "mistakes")},
    }


def _mistake_sums(mistakes: QuerySet[Any]) -> Iterator[_Row]:
    whose = ("round__session", "wager__player", "cell")
    rows = mistakes.order_by(*whose, "cost", "pk").values_list(*whose, "cost", "pk").iterator()
    for (session_id, player_id, cell), in_cell in groupby(rows, key=lambda row: row[:3]):
        *_whose, costs, ids = zip(*in_cell, strict=True)
        sums = {"times": len(ids), "cost": sum(costs), "worst_id": ids[-1]}
        yield {"session_id": session_id, "player_id": player_id, "cell": cell, **sums}


class Migration(migrations.Migration):
    dependencies = [("blackjack_app", "0010_running_sums")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

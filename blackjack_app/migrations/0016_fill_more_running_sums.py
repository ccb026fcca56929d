"""Fills the new sums from the stored rounds, and sums up the mistakes that cost no money, as in a duel."""

from collections import Counter, defaultdict
from importlib import import_module
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

_EARLIER = import_module("blackjack_app.migrations.0011_fill_running_sums")

# By card, in the order of a shoe's digits.
EFFECTS = [
    effect
    for effect in (-5678, 4083, 4919, 6732, 8639, 4618, 2335, -735, -2557, -5589, -5589, -5589, -5589)
    for _suit in range(4)
]
COLUMNS = ("unchosen_cost", "hands", "shoe_edges", "bet_edges", "play_gain")
CARDS_RESERVED_PER_HAND = 8

_Block = tuple[int, int, int]


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    names = ("Wager", "Decision", "RoundSums", "MistakeSums")
    wagers, decisions, round_sums, mistake_sums = (
        apps.get_model("blackjack_app", name).objects.using(schema_editor.connection.alias) for name in names
    )
    settled = decisions.filter(wager__status="settled")
    free_mistakes = settled.filter(verdict="mistake", source="player", hinted=False, cost=0)
    for columns in list(_EARLIER._mistake_sums(free_mistakes)):
        key = {name: columns[name] for name in ("session_id", "player_id", "cell")}
        if not mistake_sums.filter(**key).update(times=F("times") + columns["times"]):
            mistake_sums.create(**columns)
    blocks = _by_block(wagers.filter(status="settled"), settled)
    # A block that spans two days has two rows, which are only ever read together. The later takes it all.
    rows = iter(list(round_sums.order_by("-day")))
    while batch := list(islice(rows, _EARLIER.BATCH_SIZE)):
        for row in batch:
            sums = blocks.pop((row.session_id, row.player_id, row.block), Counter())
            vars(row).update({name: sums[name] for name in COLUMNS})
        round_sums.bulk_update(batch, COLUMNS)


def _by_block(wagers: QuerySet[Any], decisions: QuerySet[Any]) -> dict[_Block, Counter[str]]:
    costs, gains = _unchosen_costs(decisions), _gains(decisions)
    dealt = wagers.filter(round=OuterRef("round")).values("round").annotate(count=Count("pk")).values("count")
    columns = (
        "pk",
        "round__session",
        "player",
        "round__number",
        "bet",
        "round__session__decks",
        "round__shoe",
    )
    rows = wagers.filter(player__isnull=False).values_list(*columns, Subquery(dealt))
    blocks: dict[_Block, Counter[str]] = defaultdict(Counter)
    for pk, table_id, player_id, number, bet, decks, digits, seats in rows.iterator():
        sums = blocks[table_id, player_id, number // _EARLIER.BLOCK_ROUNDS]
        sums.update(hands=1, unchosen_cost=costs[pk])
        left = list(map(int, digits))
        if CARDS_RESERVED_PER_HAND * (seats + 1) <= sum(left) < decks * len(EFFECTS):
            effects = sum(effect * (decks - count) for effect, count in zip(EFFECTS, left, strict=True))
            edge = effects * len(EFFECTS) // sum(left)
            sums.update(shoe_edges=edge, bet_edges=edge * bet, play_gain=gains[pk])
    return blocks


def _unchosen_costs(decisions: QuerySet[Any]) -> Counter[int]:
    costs: Counter[int] = Counter()
    unchosen = decisions.filter(verdict="mistake").filter(Q(hinted=True) | ~Q(source="player"))
    for wager_id, cost in unchosen.values_list("wager", "cost").iterator():
        costs[wager_id] += cost
    return costs


def _gains(decisions: QuerySet[Any]) -> Counter[int]:
    gains: Counter[int] = Counter()
    better = decisions.filter(verdict__in=("best", "index"), source="player").exclude(move=F("chart_move"))
    rows = better.values_list("wager", "wager__bet", "move", "chart_move", "advice")
    for wager_id, bet, move, chart_move, advice in rows.iterator():
        gains[wager_id] += round(bet * (advice["values"][move] - advice["values"][chart_move]))
    return gains


class Migration(migrations.Migration):
    dependencies = [("blackjack_app", "0015_more_running_sums")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

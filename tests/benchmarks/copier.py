"""Fills a database with far more rounds than there is time to play.

Some hundreds are really played. Copies of them, drawn at random, make up the rest: the ledger adds up,
but a copy's shuffle does not verify.
"""

import random
from collections import defaultdict
from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from blackjack_app import odds
from blackjack_app.models import Decision, Hand, Round, Seat, Transfer, Wager
from blackjack_app.tables.queries.loading import load_state
from tests.support.tables import bet, move, new_player, solo_table

MODELS = (Round, Wager, Hand, Decision, Transfer)
BATCH = 5_000


def play_rounds(player, count, *, chance=None):
    """At a new table, by the chart, but for one move in twelve."""
    chance, code = chance or random.Random(1), solo_table(player)
    for number in range(count):
        bet(code, player, bets=[1_000], seed=str(number), now=timezone.now())
        while (state := load_state(code)).round:
            offered = state.offered_to(0, player.bankroll)
            by_chart = odds.chart_move(state.situation_of(0), offered)
            move(
                code,
                player,
                chance.choice(offered) if chance.random() < 1 / 12 else by_chart,
                now=timezone.now(),
            )
    return code


class Copier:
    def __init__(self, originals):
        self.chance = random.Random(2)
        code = play_rounds(new_player("original"), originals)
        self.originals = defaultdict(lambda: defaultdict(list))
        paths = {
            Round: "pk",
            Wager: "round",
            Hand: "wager__round",
            Decision: "round",
            Transfer: "wager__round",
        }
        rounds = Round.objects.filter(session__code=code, status="finished")
        for model, path in paths.items():
            owners = dict(model.objects.filter(**{f"{path}__in": rounds}).values_list("pk", path))
            for row in model.objects.filter(pk__in=owners).order_by("pk"):
                fields = model._meta.concrete_fields
                stored = {f.column: f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields}
                self.originals[owners[row.pk]][model].append(stored)
        self.originals = list(self.originals.values())

    def give(self, player, count, *, days=25):
        """Give the player `count` rounds at a new table, spread over the last `days`."""
        seat = Seat.objects.select_related("bankroll").get(session__code=solo_table(player))
        Round.objects.filter(session=seat.session_id).update(number=count + 1)
        ids = {model: model.objects.latest("pk").pk for model in MODELS}
        start = timezone.now() - timedelta(days=days)
        for first in range(0, count, BATCH):
            rows = defaultdict(list)
            for number in range(first + 1, min(first + BATCH, count) + 1):
                time = connection.ops.adapt_datetimefield_value(start + timedelta(days=days * number / count))
                self._copy(seat, number, time, ids, rows)
            _insert(rows)
        seat.save()
        seat.bankroll.save()

    def _copy(self, seat, number, time, ids, rows):
        def add(model, original, **changes):
            ids[model] += 1
            rows[model].append({**original, "id": ids[model], **changes})

        original, bankroll = self.chance.choice(self.originals), seat.bankroll
        (record,), (wager,) = original[Round], original[Wager]
        if bankroll.balance < 10_000:
            bankroll.balance += 1_000_000
            grant = {
                "kind": "refill",
                "amount": 1_000_000,
                "wager_id": None,
                "step": None,
                "created_at": time,
            }
            add(
                Transfer,
                original[Transfer][0],
                bankroll_id=bankroll.pk,
                balance_after=bankroll.balance,
                **grant,
            )
        add(Round, record, session_id=seat.session_id, number=number, dealt_at=time, finished_at=time)
        add(Wager, wager, round_id=ids[Round], seat_id=seat.pk, player_id=seat.player_id, name=seat.name)
        for hand in original[Hand]:
            add(Hand, hand, wager_id=ids[Wager])
        for decision in original[Decision]:
            add(Decision, decision, wager_id=ids[Wager], round_id=ids[Round])
        for transfer in original[Transfer]:
            bankroll.balance += transfer["amount"]
            owner = {"wager_id": ids[Wager], "bankroll_id": bankroll.pk}
            add(Transfer, transfer, **owner, balance_after=bankroll.balance, created_at=time)
        seat.wins += wager["profit"] > 0
        seat.losses += wager["profit"] <= 0
        for score in ("profit", "counted_moves", "mistakes"):
            setattr(seat, score, getattr(seat, score) + wager[score])


def _insert(rows):
    with transaction.atomic(), connection.cursor() as cursor:
        for model in (model for model in MODELS if rows[model]):
            names = ", ".join(map(connection.ops.quote_name, rows[model][0]))
            table, values = f"{model._meta.db_table} ({names})", [tuple(row.values()) for row in rows[model]]
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    for row in values:
                        copy.write_row(row)
            else:
                cursor.executemany(
                    f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(values[0]))})", values
                )
        for statement in connection.ops.sequence_reset_sql(no_style(), MODELS):
            cursor.execute(statement)

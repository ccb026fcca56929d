"""Times `audit`, `backup` and `verify` on a long history, in which every shuffle is a real one.

python -m tests.benchmarks.records ROUNDS

It fills a throwaway data folder, or the empty database that `DATABASE_URL` names. Memory figures need Linux.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django
import httpx

from tests.support.processes import COMMAND, environment, serving

BET = 1_000
# A child's `ru_maxrss` starts at its parent's size, so each command reports its own peak.
REPORT_PEAK = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read())); "


def fill(count):
    """One player stands on `count` rounds. Written in bulk, since the services would take an hour."""
    from django.db import transaction

    from blackjack_app.models import Bankroll, Player, Round, RoundSecret, Seat, User
    from blackjack_app.tables.services.settlement import open_round
    from tests.support.tables import new_player, set_balance, solo_table

    player = new_player("하늘")
    set_balance(player, count * BET)
    solo_table(player)
    Player.objects.update(user=(user := User.objects.create_user("하늘")))
    seat = Seat.objects.get()
    with transaction.atomic():
        RoundSecret.objects.all().delete()
        Round.objects.all().delete()
        shoe, shoe_number = _write_rounds(seat, count)
        open_round(seat.session, number=count + 1, shoe=shoe, shoe_number=shoe_number)
        seat.save()
        Bankroll.objects.update(balance=seat.bankroll.balance)
    return user


def _write_rounds(seat, count):
    from blackjack_app.domain.shoe import Shoe

    shoe, shoe_number, rows = Shoe.full(6), 1, {}
    for number in range(1, count + 1):
        made, shoe = _round(seat, number, shoe, shoe_number)
        shoe_number += shoe.is_full
        for row in made:
            rows.setdefault(type(row), []).append(row)
        if number % 2_000 == 0 or number == count:
            for model, batch in rows.items():
                model.objects.bulk_create(batch)
                batch.clear()
    return shoe, shoe_number


def _round(seat, number, shoe, shoe_number):
    from blackjack_app.domain.cards import format_cards
    from blackjack_app.domain.round import deal
    from blackjack_app.domain.settlement import settle
    from blackjack_app.domain.shuffle import ShuffledShoe, commitment
    from blackjack_app.models import Decision, Hand, Round, Transfer, Wager
    from tests.support.tables import NOON

    rules, secret, seed = seat.session.rules, os.urandom(32), os.urandom(16).hex()
    play = deal(rules, [BET], ShuffledShoe(shoe, secret=secret, number=number, seeds=[seed]))
    while not play.is_finished:
        play = play.play(play.idle_move)
    (result,) = settle(play)
    (hand,) = result.hands
    record = Round(session=seat.session, number=number, status="finished", dealt_at=NOON, finished_at=NOON)
    record.shoe, record.shoe_number, record.secret = shoe.digits, shoe_number, secret.hex()
    record.commitment, record.moves = commitment(secret, rules, shoe), " ".join(play.moves)
    record.cards, record.dealer_cards = format_cards(play.cards), str(play.dealer)
    wager = Wager(round=record, seat=seat, player_id=seat.player_id, name=seat.name, bet=BET, seed=seed)
    wager.status, wager.profit = "settled", result.profit
    held = {"cards": str(hand.held.hand), "stake": BET, "outcome": hand.outcome, "payout": hand.payout}
    rows = [record, wager, Hand(wager=wager, index=0, **held)]
    for step, move in enumerate(play.moves, 1):
        rows.append(Decision(round=record, wager=wager, step=step, move=move, source="timeout"))
    for kind, step, amount in [("stake", 0, -BET), ("payout", None, result.payout)][
        : 1 + bool(result.payout)
    ]:
        seat.bankroll.balance += amount
        money = {"kind": kind, "step": step, "amount": amount, "balance_after": seat.bankroll.balance}
        rows.append(Transfer(bankroll=seat.bankroll, wager=wager, created_at=NOON, **money))
    seat.profit += result.profit
    seat.wins += result.profit > 0
    seat.pushes += result.profit == 0
    seat.losses += result.profit < 0
    return rows, shoe.after_round(play.cards, rules.penetration)


def report(name, started, status):
    peak_mb = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
    print(f"{name:8}{time.perf_counter() - started:7.1f} s{peak_mb:6.0f} MB", flush=True)


def measure(folder, count):
    from django.test import Client

    from casino.prepare import prepare_database

    prepare_database()
    (client := Client()).force_login(fill(count))
    url = os.environ.get("DATABASE_URL", "")
    with serving(folder, DATABASE_URL=url) as server:
        cookies = {"sessionid": client.session.session_key}
        response = httpx.get(f"{server.url}/history/export.jsonl", cookies=cookies, trust_env=False)
        assert response.text.count("\n") == count
        (folder / "jsonl").write_bytes(response.content)
    for arguments in [
        ["audit"],
        *([] if url else [["backup", folder / "copy"], ["verify", folder / "jsonl"]]),
    ]:
        started, command = time.perf_counter(), [*COMMAND[:2], REPORT_PEAK + COMMAND[2], *arguments]
        output = subprocess.check_output(command, env=environment(folder, DATABASE_URL=url), text=True)
        report(arguments[0], started, output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(CASINO_DATA_DIR=name, DJANGO_SETTINGS_MODULE="casino.settings")
        django.setup()
        measure(Path(name), int(sys.argv[1]))

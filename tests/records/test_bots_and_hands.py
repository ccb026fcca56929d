"""The records of rounds with bots and several hands."""

import csv
import io
import json

import pytest
from django.core.management import call_command

from blackjack_app.admin.dashboard_figures import last_days
from blackjack_app.models import Player, Round, Wager
from blackjack_app.tables.queries.loading import load_state
from tests.support.playing import finish, play_rounds
from tests.support.tables import NOON, bet, move, solo_table


@pytest.fixture
def me(guest):
    guest.sit_solo()
    return Player.objects.get()


@pytest.fixture
def record(me):
    """A finished round of a bot, the player's two hands and another bot."""
    code = solo_table(me, own_hands=2, bots=2)
    bet(code, me, "? ? ? ? A", bets=[1_000, 2_000])
    move(code, me, "insure decline")
    finish(code)
    return Round.objects.get(status="finished")


def download(visitor, path):
    return visitor.client.get(path).getvalue().decode("utf-8-sig")


def test_history_lists_the_players_hands_by_number_and_no_bot(guest, record):
    guest.get("/history/")

    assert guest.text(".history .when span.help") == "Hand 2 Hand 1"
    assert len(guest.select(".history > li")) == 2


def test_the_review_marks_bots_and_goes_through_the_players_decisions_alone(guest, me, record):
    guest.get(f"/rounds/{record.pk}/")

    assert guest.text(".replayed .seat > p > .tag") == "Bot Bot"
    assert len(guest.select(".step")) == record.decisions.filter(wager__player=me).count()
    assert guest.text("#step-2 h2").endswith("· Hand 2")
    assert guest.text("#proof").count("A bot brings no seed") == 2


def test_an_export_marks_bots_and_feeds_replay_and_verify(guest, me, tmp_path):
    play_rounds(solo_table(me, own_hands=3, bots=2), me, count=3)
    file, shown = tmp_path / "history.jsonl", io.StringIO()
    file.write_text(download(guest, "/history/export.jsonl"), "utf-8")

    call_command("replay", str(file), stdout=shown)
    call_command("verify", str(file), stdout=shown)

    assert "Rounds verified: 3\nShoes followed from the round before: 2" in shown.getvalue()
    seats = json.loads(file.read_text("utf-8").splitlines()[0])["seats"]
    assert [seat.get("bot") for seat in seats] == [True, None, None, None, True]


def test_no_spreadsheet_has_a_row_for_a_bot(guest, boss, record):
    for visitor, path in [(guest, "/history/export.csv"), (boss, "/admin/blackjack_app/round/export.csv")]:
        assert [row["bet"] for row in csv.DictReader(io.StringIO(download(visitor, path)))] == [
            "1000",
            "2000",
        ]


def test_admin_marks_bots_and_counts_them_nowhere(boss, me, record):
    assert boss.get("/admin/blackjack_app/round/").text("#result_list").count("(bot)") == 2
    assert (
        boss.get(f"/admin/blackjack_app/round/{record.pk}/change/").text(".replayed .seat > p > .tag")
        == "Bot Bot"
    )
    assert boss.get(f"/admin/blackjack_app/gamesession/{record.session_id}/change/").html.count("(bot)") == 2

    today, profit = last_days(NOON)[-1], sum(Wager.objects.filter(player=me).values_list("profit", flat=True))
    assert (today.rounds, today.players, today.house_profit) == (1, 1, -profit)
    assert sum(today.bets.values()) == 3_000
    assert load_state(record.session.code).past.recent[0].dealer_profit == -profit

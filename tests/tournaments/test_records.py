"""A tournament's rounds in the history, the exports and admin."""

import csv
import json

import pytest
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from blackjack_app.core import players
from blackjack_app.domain.proof import Chains, verify_script
from blackjack_app.domain.script import play_script
from blackjack_app.models import Round, User, Wager
from blackjack_app.records.presenters.exports import csv_chunks
from blackjack_app.records.queries.exports import row_batches, script_batches
from blackjack_app.records.queries.history import HistoryFilter, history_page, wagers_of
from casino.urls import urlpatterns as site_patterns
from tests.support.tables import NOON, bet, move, new_player
from tests.support.tournaments import (
    all_stand,
    deal_hand,
    in_dealing_order,
    people,
    play_out,
    started,
    stored,
    table_codes,
)

urlpatterns = [*site_patterns, path("tournaments/<slug:code>/", lambda *_: HttpResponse(), name="tournament")]
pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def with_a_mistake():
    code = started(*people(2), hands=2)
    [table] = table_codes(code)
    first = in_dealing_order(table)[0]
    deal_hand(table, [10_000, 1_000], "T T T T T 9")
    move(table, first, "hit")
    all_stand(table)
    return code, first, Round.objects.get(status="finished").pk


def csv_row(player):
    text = "".join(
        csv_chunks(row_batches(Wager.objects.filter(player=player)), timezone.get_current_timezone())
    )
    return next(csv.DictReader(text.splitlines()))


def test_grades_show_only_once_the_tournament_is_over(admin_client):
    code, player, round_id = with_a_mistake()

    def shown():
        review = admin_client.get(f"/tournaments/{code}/rounds/{round_id}/").text
        in_admin = admin_client.get(f"/admin/blackjack_app/round/{round_id}/change/").text
        assert "10,000 chips" in review
        assert "10,000 chips" in in_admin
        return [
            "was best" in review or "1 mistake" in review or "Practise this hand" in review,
            "Mistake (" in in_admin,
            csv_row(player)["mistakes"] != "",
            history_page(wagers_of(player, HistoryFilter())).entries[-1].wager.mistakes == 1,
            wagers_of(player, HistoryFilter(had_mistake=True)).exists(),
        ]

    assert shown() == [False] * 5
    play_out(code)
    assert shown() == [True] * 5
    assert csv_row(player)["unit"] == "chips"


def test_a_round_is_reviewed_only_under_its_own_tournament(client):
    _code, player, round_id = with_a_mistake()
    other = started(player, bots=1)

    assert client.get(f"/tournaments/{other}/rounds/{round_id}/").status_code == 404


def test_the_history_lists_a_tournament_and_writes_its_chips_without_won(client):
    user = User.objects.create_user("ara")
    code = started(players.player_of_user(user=user, now=NOON), bots=1, hands=1)
    play_out(code)
    client.force_login(user)

    page = client.get("/history/").text

    assert f'href="/tournaments/{code}/"' in page
    assert " of 2" in page
    assert "Bet 1,000 chips" in page


def test_every_exported_round_verifies_and_replays():
    code = started(ara := new_player(), bots=6, hands=12)
    play_out(code)
    chains = Chains()

    for batch in script_batches(Wager.objects.filter(player=ara)):
        for script in json.loads(json.dumps(batch)):
            chains.add(script["table"], verify_script(script))
            assert script["unit"] == "chips"
            assert play_script(script)["seats"][0]["profit"] == script["seats"][0]["profit"]

    assert chains.links >= 11


def test_admin_shows_a_tournament_and_no_bet_before_the_deal(admin_client):
    code = started(*people(2), bots=1)
    [table] = table_codes(code)
    bet(table, in_dealing_order(table)[0], bets=[12_345], seed="")
    record = Round.objects.get()

    for page in (
        "tournament",
        f"tournament/{stored(code).pk}/change",
        "chiptransfer",
        "round",
        f"gamesession/{record.session_id}/change",
    ):
        response = admin_client.get(f"/admin/blackjack_app/{page}/")
        assert response.status_code == 200
        assert "12,345" not in response.text
        assert "87,655" not in response.text
    for probe in ("gamesession/?seats__chips__lt=90000", "chiptransfer/?seat__chips__lt=90000"):
        assert admin_client.get(f"/admin/blackjack_app/{probe}").status_code == 400

from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection, models
from django.utils import timezone

from blackjack_app.accounts.services import users
from blackjack_app.accounts.services.pruning import prune_guests
from blackjack_app.core import players
from blackjack_app.models import Bankroll, GameSession, Player, Round, Throttle, Transfer, User
from blackjack_app.records.audit import findings
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import tables
from tests.support.playing import local_table, play_rounds
from tests.support.tables import NOON, bet, live_table, new_player, set_balance, solo_table

LATER = NOON + timedelta(days=40)


def prune():
    count = prune_guests(idle_since=LATER - timedelta(days=30), now=LATER)
    assert list(findings()) == []
    return count, sorted(Player.objects.values_list("name", flat=True))


def test_an_idle_guest_goes_with_their_grant_and_empty_tables(db):
    ara, bo = new_player("ara"), new_player("bo")
    solo_table(ara), local_table(ara, ["a", "b"]), live_table(ara, bo), live_table(bo, ara)

    assert prune() == (2, [])
    assert not any(model.objects.exists() for model in (Bankroll, Transfer, GameSession, Round))


def test_whoever_played_has_an_account_was_adjusted_or_came_lately_stays(db):
    names = ["account", "adjusted", "betting", "local", "played", "recent"]
    account, adjusted, betting, local, played, recent = map(new_player, names)
    users.sign_up(user=User(username="account"), guest=account, now=NOON)
    set_balance(adjusted, 5)
    bet(live_table(betting, recent), betting, seed="")
    play_rounds(local_table(local, ["a"]), local)
    play_rounds(solo_table(played), played)
    players.note_visit(player=recent, now=LATER)

    assert prune() == (0, names)


def test_an_idle_host_gives_the_table_to_those_who_play_at_it(db):
    host, player = new_player("host"), new_player("player")
    code = live_table(host, player)
    bet(code, player, seed="")

    assert prune() == (1, ["player"])
    assert load_state(code).table.host == player


def test_a_host_whose_table_holds_the_seat_of_another_stays(db):
    host, other = new_player("host"), new_player("other")
    tables.leave_table(code=live_table(host, other), player=other, now=NOON)
    players.note_visit(player=other, now=LATER)

    assert prune() == (0, ["host", "other"])


def test_a_guest_stays_if_any_other_model_points_at_them(transactional_db):
    class Sticker(models.Model):  # noqa: DJ008
        owner = models.ForeignKey(Player, models.CASCADE, related_name="+")

        class Meta:
            app_label = "blackjack_app"

    with connection.schema_editor() as editor:
        editor.create_model(Sticker)
    try:
        Sticker.objects.create(owner=new_player("collector"))
        new_player("idle")
        assert prune() == (1, ["collector"])
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(Sticker)
        del apps.all_models["blackjack_app"]["sticker"]
        apps.clear_cache()


def test_the_command_removes_only_what_has_expired(db):
    for key, days in [("old", -1), ("new", 1)]:
        expiry = timezone.now() + timedelta(days=days)
        Session.objects.create(session_key=key, expire_date=expiry)
        Throttle.objects.create(key=key, count=1, expires_at=expiry)
        players.create_player(name=key, now=expiry - timedelta(days=30))

    call_command("prune", stdout=(output := StringIO()))

    assert (Session.objects.get().pk, Throttle.objects.get().pk, Player.objects.get().name) == ("new",) * 3
    assert output.getvalue().count("removed: 1\n") == 3
    with pytest.raises(CommandError, match="--days"):
        call_command("prune", days=0)

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from blackjack_app.models import GameSession
from blackjack_app.models.short_codes import new_table_short_code, new_tournament_short_code
from tests.support.visitor import Visitor


@pytest.fixture
def host(db):
    return Visitor().open_table(mode="live", bots=1)


def join(code):
    return Visitor().get("/friends/").press("#join", code=code)


@pytest.mark.parametrize("retype", [str, str.lower])
def test_the_code_on_the_invitation_leads_to_the_table(host, retype):
    friend = join(retype(host.text("#invitation .short-code")))

    assert (friend.path, friend.moves) == (host.path, {"sit"})


def test_a_deserted_table_gives_its_code_up_and_gets_another_with_a_player(host):
    path, code = host.path, host.table.short_code

    host.move("leave")

    assert "Nothing has that code" in join(code).alerts
    assert join(host.get(path).move("sit").table.short_code).path == path


def test_a_private_table_has_no_code(guest):
    assert (
        guest.sit_solo().table.short_code == guest.open_table(mode="local", names="a").table.short_code == ""
    )


def test_a_table_and_a_tournament_never_draw_the_same_code():
    tables = {new_table_short_code()[0] for _ in range(200)}

    assert tables.isdisjoint(new_tournament_short_code()[0] for _ in range(200))


def test_admin_finds_a_table_by_its_code(host, boss):
    host_table = host.table
    Visitor().open_table(mode="live")

    boss.get("/admin/blackjack_app/gamesession/", data={"q": host_table.short_code.lower()})

    assert boss.text("#result_list tbody th") == str(host_table)


def test_the_upgrade_gives_a_code_to_live_tables_that_are_open(host):
    Visitor().open_table(mode="live").move("leave").sit_solo()
    GameSession.objects.update(short_code="")
    migration = import_module("blackjack_app.migrations.0021_table_short_codes")

    migration.give_open_live_tables_a_code(apps, connection.schema_editor())

    assert join(GameSession.objects.exclude(short_code="").get().short_code).path == host.path


def test_whoever_sits_down_at_a_deserted_table_is_sent_its_new_code(host):
    path = host.path
    host.move("leave").get(path)
    assert not host.select("#invitation .short-code")

    host.press("[name=move][value=sit]", headers={"HX-Request": "true"})

    assert host.values("#short-code [data-short-code]", "data-short-code") == [
        GameSession.objects.get().short_code
    ]


def test_admin_calls_a_table_a_table(host, boss):
    assert boss.get("/admin/").text(".model-gamesession th") == "Tables"

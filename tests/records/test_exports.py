import csv
import gzip
import io
import json
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import Permission

from blackjack_app.core.batches import BATCH_SIZE
from blackjack_app.domain.proof import Chains, verify_script
from blackjack_app.domain.script import play_script
from blackjack_app.models import Player, Round, User, Wager
from blackjack_app.records.views.downloads import MAX_DOWNLOADS
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import tables
from tests.support.playing import finish, local_table, play_into_a_spare_deck, play_rounds
from tests.support.tables import NOON, all_bet, bet, live_table, move, new_player, solo_table
from tests.support.visitor import Visitor

CSV, JSONL, ADMIN = "/history/export.csv", "/history/export.jsonl", "/admin/blackjack_app/round/"


@pytest.fixture
def me(guest):
    guest.sit_solo()
    return Player.objects.get()


def body(visitor, path, **headers):
    return b"".join(visitor.client.get(path, headers=headers).streaming_content)


def rows(visitor, path=CSV):
    return list(csv.DictReader(io.StringIO(body(visitor, path).decode("utf-8-sig"))))


def scripts(visitor):
    """The exported rounds, each of which must verify and replay alone to the stored profits."""
    found = [json.loads(line) for line in body(visitor, JSONL).splitlines()]
    for script in found:
        verify_script(script)
        stored = Wager.objects.filter(round=script["round"], status="settled").order_by("seat__position")
        assert [seat["profit"] for seat in play_script(script)["seats"]] == [each.profit for each in stored]
    return found


@pytest.mark.parametrize("path", [CSV, JSONL])
def test_a_stranger_or_a_bad_filter_gets_the_page_that_explains_and_no_empty_file(guest, path):
    assert guest.get(path).path == "/history/"
    assert "valid date" in guest.sit_solo().get(f"{path}?since=soon").text("main")


@pytest.mark.parametrize("game", ["casino", "party", "duel"])
def test_only_my_finished_rounds_are_exported_and_their_shoes_link(guest, me, game):
    code, other = solo_table(me, game), new_player()
    play_rounds(code, me, count=6)
    play_rounds(solo_table(other), other)
    bet(guest.code, me, "9 7 8")

    chains = Chains()
    for script in scripts(guest):
        chains.add(script["table"], verify_script(script))

    assert (chains.links, len(rows(guest))) == (5, 6)
    assert code.encode() not in body(guest, CSV) + body(guest, JSONL)


def test_the_history_filters_choose_what_is_exported(guest, me):
    for game in ("party", "duel"):
        play_rounds(solo_table(me, game), me)

    assert [row["game"] for row in rows(guest, CSV + "?game=duel")] == ["duel"]
    assert json.loads(body(guest, JSONL + "?game=party"))["game"] == "party"


def test_a_round_that_opened_a_spare_deck_stands_alone(guest, me):
    play_into_a_spare_deck(me)

    (script,) = scripts(guest)

    assert (script["spare_deck"], len(script["cards"].split())) == (True, 54)


def test_a_live_round_with_a_withdrawn_bet_and_insurance_out_of_order_stands_alone(guest, me):
    leaver, last = new_player("bo"), new_player("cy")
    code = live_table(me, leaver, last)
    bet(code, leaver, seed="withdrawn")
    tables.leave_table(code=code, player=leaver, now=NOON)
    all_bet(code, [last, me], "? ? A")
    move(code, last, "insure")
    move(code, me, "decline")
    finish(code)

    (script,) = scripts(guest)

    assert script["moves"][:2] == ["decline", "insure"]
    assert [seat["name"] for seat in script["seats"]] == [me.name, "cy"]
    assert [row["name"] for row in rows(guest)] == [me.name]


def test_erased_and_repeated_names_get_stand_ins(guest, me):
    play_rounds(local_table(me, list("abcde")), me)
    for old, new in zip("abcde", ["", "seat1", "Bo", "bo", ""], strict=True):
        Wager.objects.filter(name=old).update(name=new)

    names = [seat["name"] for seat in scripts(guest)[0]["seats"]]

    assert names == [row["name"] for row in rows(guest)] == ["Seat2", "seat1", "Bo", "Seat4", "Seat5"]


@pytest.mark.slow
def test_a_round_whose_wagers_span_two_batches_is_written_once(guest, me):
    count = BATCH_SIZE // 7 + 1
    play_rounds(local_table(me, list("abcdefg"), "party"), me, count=count)

    assert [script["proof"]["number"] for script in scripts(guest)] == list(range(1, count + 1))
    assert len(rows(guest)) == count * 7


def test_the_csv_suits_a_spreadsheet(guest, me):
    play_rounds(local_table(me, ["=1+1", "하늘", "＋1", "@a", "-1"], "party"), me, seed='=A1,"x"')
    guest.client.cookies["time_zone"] = "Asia/Seoul"

    found = rows(guest)

    assert body(guest, CSV).startswith(b"\xef\xbb\xbf")
    assert [row["name"] for row in found] == ["'=1+1", "하늘", "'＋1", "'@a", "'-1"]
    assert (found[0]["seed"], found[0]["time"]) == ('\'=A1,"x"', "2026-01-01 21:00:00")
    assert gzip.decompress(body(guest, CSV, accept_encoding="gzip")) == body(guest, CSV)


def test_downloads_cannot_take_every_thread(transactional_db):
    visitor = Visitor().sit_solo()
    waiting = [visitor.client.get(CSV) for _ in range(MAX_DOWNLOADS)]
    assert visitor.get(CSV).status == 429

    for response in waiting:
        response.close()

    assert rows(visitor) == []


def test_a_viewer_exports_the_list_as_it_is_filtered_and_searched(guest):
    viewer, ara, bo = User.objects.create_user("viewer", is_staff=True), new_player("ara"), new_player("bo")
    for player, game in [(ara, "party"), (ara, "duel"), (bo, "party")]:
        play_rounds(solo_table(player, game), player)
    guest.client.force_login(viewer)
    assert guest.client.get(ADMIN + "export.csv").status_code == 403
    viewer.user_permissions.add(Permission.objects.get(codename="view_round"))

    (link,) = guest.get(ADMIN + "?session__game__exact=party&q=ara&o=1").values("#export", "href")

    assert [(row["name"], row["game"]) for row in rows(guest, link)] == [("ara", "party")]
    assert guest.get(ADMIN + "export.csv?dealt_at__year=x").path == ADMIN + "?e=1"


def test_an_open_round_gives_nothing_away_in_admin(boss):
    player = new_player()
    bet(code := solo_table(player), player, "9 7 8")

    (row,) = rows(boss, ADMIN + "export.csv")

    assert row["commitment"] == Round.objects.get().commitment
    assert (row["status"], row["secret"], row["dealer"], row["hands"]) == ("open", "", "", "")
    assert load_state(code).secret.hex() not in str(row)


def test_an_export_takes_the_filters_as_they_stand_in_the_form(guest):
    guest.sit_solo().deal("T T T 9", bet="1k").move("stand").deal("T T 5 T", bet="2k").move("stand")

    path, fields = guest.get("/history/?outcome=push").form_of("#export-csv", outcome="lose")

    assert [row["bet"] for row in rows(guest, f"{path}?{urlencode(fields, doseq=True)}")] == ["2000"]

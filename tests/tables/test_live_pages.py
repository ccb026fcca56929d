from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from blackjack_app.models import Decision, GameSession, Player
from blackjack_app.tables.queries.loading import load_state
from tests.support.stacking import seed_for
from tests.support.visitor import HTMX, Visitor


@pytest.fixture
def host(guest):
    return guest.sign_up("ara").open_table(mode="live")


@pytest.fixture
def friend(host):
    return Visitor().get(host.path).move("sit", name="bom")


def deal(values, *bettors):
    seed = seed_for(bettors[0].code, values)
    for each in bettors:
        each.get().move("deal", seed=seed)
    for each in bettors:
        each.get()


def run_out_of_time(ago=timedelta()):
    GameSession.objects.update(deadline=timezone.now() - ago, version=F("version") + 1)


def test_anyone_with_the_address_watches_and_sits_in_one_click_ready_to_bet(host):
    stranger = Visitor().get(host.path)
    assert (stranger.moves, Player.objects.count()) == ({"sit"}, 1)

    assert stranger.move("sit").moves == {"deal", "leave"}


def test_a_name_already_at_the_table_asks_for_another(host):
    twin = Visitor().get(host.path).move("sit", name="ARA")

    assert "already at this table" in twin.alerts
    assert twin.values("#sit-name", "value") == ["ARA"]
    assert "bom" in twin.move("sit", name="bom").text(".plate")


def test_a_player_renames_at_the_table_unless_the_name_is_taken(host, friend):
    assert "already at this table" in friend.press(".greeting button", name="Ara").alerts

    friend.press(".greeting button", name="cho")

    assert "cho" in host.get().text(".plate")


def test_each_viewer_gets_their_own_moves_and_nobody_the_hole_card(host, friend):
    deal("T T 9 9 9", host, friend)
    watcher = Visitor().get(host.path)

    assert ("stand" in host.moves, friend.moves, watcher.moves) == (True, {"leave"}, {"sit"})
    assert host.cards == friend.cards == watcher.cards
    assert len(watcher.cards) == 5
    assert host.text("title").startswith("● Your turn")
    assert "Your turn" not in friend.text("title")


def test_nobody_acts_for_another_seat(host, friend):
    deal("T T 9 9 9", host, friend)
    path, data = host.form_of("[value=hit]")

    for other, cause in [
        (friend, "not your turn"),
        (Visitor().sit_solo(), "no seat"),
        (Visitor().get("/"), "no seat"),
    ]:
        token = other.values("[name=csrfmiddlewaretoken]", "value")[0]
        assert cause in other.post(path, data | {"csrfmiddlewaretoken": token}).alerts
    assert not Decision.objects.exists()


def test_only_the_player_sees_their_hint(host, friend):
    deal("T T 9 9 9", host, friend)

    assert "Best move: Stand" in host.press("#hint").text(".advice")
    assert "Best move" not in friend.get().html


def test_the_host_can_forbid_hints(guest):
    guest.open_table(mode="live", allows_hints="false").deal("T 6 9")
    path, data = guest.form_of("[value=hit]")

    assert not guest.select("#hint")
    assert "without hints" in guest.post(path + "hint/", data).alerts


def test_without_a_ticker_each_look_at_the_table_ends_one_overdue_turn(host, friend):
    deal("T T T T T 9", host, friend)
    run_out_of_time(timedelta(hours=1))
    assert "stand" in friend.get(host.path).moves

    run_out_of_time(timedelta(hours=1))

    assert friend.get().balance == 1_010_000


def test_anothers_bet_leaves_the_key_of_my_controls_alone_and_the_deal_changes_it(host, friend):
    table, key = host.path, host.get().values("#dock", "data-key")
    version = host.table.version
    assert host.get(f"{table}?version={version}", headers=HTMX).status == 204

    friend.move("deal")
    assert host.get(f"{table}?version={version}", headers=HTMX).values("#dock", "data-key") == key
    assert host.get(table).move("deal", bet="junk", headers=HTMX).values("#dock", "data-key") == key

    assert host.get(table).move("deal").values("#dock", "data-key") != key


def test_without_javascript_only_a_waiting_page_refreshes_soon(host, friend):
    def refresh(visitor):
        return [int(text.split(";")[0]) for text in visitor.values("noscript meta", "content")]

    assert refresh(host.get()) == [15]
    deal("T T 9 9 9", host, friend)

    assert refresh(friend) == [3]
    assert refresh(host)[0] > 20


def test_a_table_is_unlisted_until_its_host_lists_it(host, friend):
    table, stranger = host.path, Visitor()
    assert stranger.get("/friends/").values(".listed a", "href") == []
    assert not friend.select("#listing")

    host.get().press("#listing")
    assert stranger.get("/friends/").values(".listed a", "href") == [table]

    host.move("leave")
    friend.get().move("leave")
    assert stranger.get("/friends/").values(".listed a", "href") == []


def test_the_host_frees_a_seat_and_its_bet_comes_back(host, friend):
    friend.move("deal")

    host.get().press(".freeing button")

    assert (friend.get().moves, friend.balance) == ({"sit"}, 1_000_000)
    assert friend.text(".news") == "The host freed your seat. Any bet on it came back."
    assert friend.move("sit").text(".news") == ""


def test_a_player_is_told_that_their_time_ran_out(host, friend):
    deal("T T 9 9 9", host, friend)
    run_out_of_time()

    assert (host.get().text(".news"), friend.get().text(".news")) == ("Time ran out, so your hand stood.", "")
    assert friend.values(".clock p", "data-position") == friend.values(friend.own_seat, "data-position")


def test_a_player_who_misses_rounds_is_warned_and_then_told(host, friend):
    news = []
    for _ in range(3):
        host.get().move("deal", seed=seed_for(host.code, "T 9 9", other_seeds=[None]))
        run_out_of_time()
        host.get().move("stand")
        news.append(friend.get().text(".news"))

    assert news == [
        "You missed the bets. 2 more misses free your seat.",
        "You missed the bets. One more miss frees your seat.",
        "Your seat was freed after 3 missed rounds.",
    ]


def test_a_score_outlasts_its_seat_and_so_do_the_last_cards(host, friend):
    table = host.path
    deal("T T T T T 9 T", host, friend)
    host.move("stand")
    friend.get().move("leave")

    assert host.get().text(".score .left") == "bom has left +₩10,000 +₩10,000 –"
    assert (host.text(".seat.left .name"), host.outcomes) == ("bom", ["win", "win"])
    assert not host.select(".freeing")

    friend.get(table).move("sit", name="cho")
    assert "cho – +₩10,000 – Dealer −₩20,000 −₩20,000" in host.get().text(".score")


def test_whoever_sits_down_can_rename_without_a_reload(host):
    joiner = Visitor().get(host.path).move("sit", name="bom", headers=HTMX)

    assert joiner.values("#greeting [name=name]", "value") == ["bom"]


def test_a_reaction_reaches_the_others(host, friend):
    friend.press("#reactions button")

    assert host.get().values(".reaction", "aria-label") == ["Nice"]


def test_the_scoreboard_shows_profit_and_accuracy(host, friend):
    deal("T T T T T 9 T", host, friend)
    host.move("hit")
    friend.get().move("stand")

    assert friend.text(".score tbody").startswith("ara host −₩10,000 −₩10,000 0% bom +₩10,000 +₩10,000 100%")


@pytest.mark.parametrize(
    ("seconds", "is_taken"), [("14", False), ("15", True), ("120", True), ("121", False), ("x", False)]
)
def test_the_host_picks_15_to_120_seconds(guest, seconds, is_taken):
    guest.open_table(mode="live", turn_seconds=seconds)

    assert GameSession.objects.exists() is is_taken
    assert bool(guest.alerts) is not is_taken


def test_an_invitation_made_on_localhost_uses_the_public_address(host, settings):
    def invitation(name):
        return host.get(headers={"Host": name}).values(".copy input", "value")[0].removesuffix(host.path)

    assert invitation("localhost:8000") == "http://localhost:8000"
    assert "this computer only" in host.text("#invitation")
    settings.PUBLIC_URL = "http://casino.test:8000"
    assert (invitation("localhost:8000"), invitation("testserver")) == (
        settings.PUBLIC_URL,
        "http://testserver",
    )


def test_the_event_address_gives_one_version_and_only_for_a_live_table(host):
    table = host.path

    assert host.get(f"{table}events/").html.endswith(f"data: {load_state(host.code).table.version}\n\n")
    assert host.get(f"{host.sit_solo().path}events/").status == 404

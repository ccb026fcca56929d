from datetime import timedelta

import pytest
from django.db.models import F

from blackjack_app.domain.tournament import Terms
from blackjack_app.models import Tournament
from blackjack_app.tournaments.services.hosting import MAX_OPEN_TOURNAMENTS
from tests.support.evening import Evening, host_tournament, poller_of
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


def test_fields_that_are_left_out_take_their_defaults(guest):
    token = guest.get("/tournaments/new/").values("[name=csrfmiddlewaretoken]", "value")[0]

    guest.post("/tournaments/new/", {"csrfmiddlewaretoken": token, "name": "ara"})

    assert Tournament.objects.get().terms == Terms(15, 100_000, 1_000, 50_000)
    assert guest.text(".entrants li") == "ara host"
    assert "start" in guest.moves


@pytest.mark.parametrize(
    "typed", ["200000", " 200,000 ", "200k", "20만", "２００，０００", "200,000 chips", "20만 칩"]
)
def test_chips_are_read_as_people_type_them(typed):
    host_tournament(chips=typed)

    assert Tournament.objects.get().chips == 200_000


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("min_bet", {"min_bet": "60k"}, "60,000 chips is over the maximum of 50,000 chips"),
        ("min_bet", {"min_bet": "20k", "chips": "10k"}, "over the starting stack of 10,000 chips"),
        ("chips", {"chips": "lots"}, "“lots” is not an amount"),
        ("hands", {"hands": "61"}, "a whole number from 1 to 60"),
        ("bots", {"bots": "49"}, "48"),
    ],
)
def test_bad_terms_are_named_at_their_field_and_what_was_typed_stays(field, typed, words):
    host = host_tournament(**typed)

    assert words in host.text(f".field-{field} .error")
    assert host.values(f"[name={field}], [name=name]", "value") == ["ara", typed[field]]
    assert not Tournament.objects.exists()


def test_a_duel_is_no_tournament_and_a_tournament_is_no_table(guest):
    assert "A duel has no bets" in host_tournament(game="duel").alerts
    assert guest.open_table(mode="tournament").path == "/tables/new/"


def test_the_estimate_follows_the_hands(guest):
    minutes = [guest.get(f"/tournaments/estimate/?hands={hands}").text("b") for hands in (15, 30, 0)]

    assert minutes == ["9 min 16 min 31 min", "18 min 32 min 61 min", ""]


def test_a_host_who_only_shows_it_is_not_entered():
    host = host_tournament(host_plays="false", bots="2")

    assert (host.text("#entrants h2"), host.text(".entrants .own")) == ("2 entrants", "")
    assert host.move("start").text("h1") == "Standings"


def test_one_open_tournament_too_many_is_refused(guest):
    for _ in range(MAX_OPEN_TOURNAMENTS + 1):
        host_tournament(guest)

    assert f"You already host {MAX_OPEN_TOURNAMENTS} open tournaments" in guest.alerts
    assert len(guest.get("/friends/").select(".visits [href^='/tournaments/']")) == MAX_OPEN_TOURNAMENTS


@pytest.mark.parametrize(
    "retype", [str, str.lower, " ".join, lambda code: f" {code[:3]}-{code[3:].lower()}\n"]
)
def test_the_short_code_leads_to_the_waiting_room(guest, retype):
    host = host_tournament()

    guest.get("/join/").press("main button", code=retype(host.text(".short-code").replace(" ", "")))

    assert (guest.path, guest.moves) == (host.path, {"join"})


def test_the_short_code_lasts_until_the_end(guest):
    evening = Evening("bom")
    code = evening.host.text(".short-code")
    evening.start()

    assert guest.get("/join/").press("main button", code=code).path == evening.path
    assert "You can still join, with 100,000 chips" in guest.alerts
    assert evening.onlooker("screen/").text(".way-in") == f"You can still join testserver/join {code}"

    evening.host.get(evening.path + "standings/").move("cancel")
    guest.get("/join/").press("main button", code=code)
    assert "a code lasts until its tournament is over" in guest.text(".error")
    assert guest.values("[name=code]", "value") == [code]


@pytest.mark.parametrize("spoil", [str.upper, lambda path: path + ").", lambda path: path[:-1] + "!"])
def test_a_link_that_a_chat_has_spoiled_still_leads_there(guest, spoil):
    path = host_tournament().path

    assert guest.get(spoil(path)).path == path


def test_a_taken_name_is_refused_and_stays_in_its_field():
    late = Evening("bom").onlooker().move("join", name="BOM")

    assert "“BOM” is taken" in late.text(".error")
    assert late.values("[name=name]", "value") == ["BOM"]


def test_joining_from_a_page_that_has_missed_the_start_leads_to_the_table():
    evening = Evening("bom")
    late = evening.onlooker()
    evening.start()

    assert "“BOM” is taken" in late.move("join", name="BOM").text(".error")
    assert (late.move("join", name="gil").path, late.moves) == (evening.host.path, {"deal"})


def test_whoever_is_too_late_is_told_so_and_watches():
    evening = Evening(*"bcdefg")
    late = evening.onlooker()
    evening.start()

    assert "you cannot join now" in late.move("join", name="gil").alerts
    assert (late.values("[data-chips]", "data-chips"), late.moves) == (["100000"] * 7, set())
    assert "takes no more players" in late.get().alerts
    assert "Watch on your phone" in evening.onlooker("screen/").text(".way-in")


def test_an_entrant_is_offered_the_start_once_the_host_is_away():
    bom = Evening("bom").people["bom"]
    poll = poller_of(bom)
    assert "start" not in bom.moves

    Tournament.objects.update(seen_at=F("seen_at") - timedelta(minutes=2))

    assert bom.get(poll().headers["HX-Redirect"]).move("start").moves == {"deal"}


def test_a_second_start_says_so_at_the_one_table():
    host = Evening("bom").host
    form = host.form_of("#move-start")

    first, second = host.post(*form).path, host.post(*form).path

    assert first == second
    assert "already started" in host.alerts


def test_one_entrant_cannot_start():
    assert "at least 2 entrants" in Evening().host.move("start").alerts


@pytest.mark.parametrize("move", ["start", "cancel", "remove", "rematch", "nonsense"])
def test_only_the_host_runs_it(move):
    evening = Evening("bom")
    entrant = evening.host.get().values("[name=entrant]", "value")[0]
    before = Tournament.objects.values().get()

    for visitor in (evening.people["bom"], evening.onlooker()):
        address, data = visitor.form_of("[name=move]")
        assert visitor.post(address, {**data, "move": move, "entrant": entrant}).text(".notice")

    assert Tournament.objects.values().get() == before


def test_the_waiting_room_fills_and_then_sends_everyone_to_their_table():
    evening = Evening("bom")
    poll = poller_of(evening.people["bom"])
    assert poll().status_code == 204

    evening.onlooker().move("join", name="<gil>")
    assert "&lt;gil&gt;" in poll().text

    assert evening.start().host.path == poll().headers["HX-Redirect"]


def test_whoever_is_removed_is_told_and_gets_the_form_back_when_the_host_allows():
    evening = Evening("bom")
    bom = evening.people["bom"]
    poll = poller_of(bom)

    evening.host.get().move("remove")

    assert poll().headers["HX-Redirect"] == evening.path
    assert (bom.get().moves, bom.alerts) == (
        set(),
        "You were removed from this tournament. You can still watch.",
    )
    evening.host.press("[name=removal]")
    assert bom.get().moves == {"join"}


def test_one_click_seats_a_player_with_six_bots_and_a_second_returns_there():
    player = Visitor()
    paths = [player.get("/friends/").press("#against-bots").path for _ in range(2)]

    assert paths[0] == paths[1]
    assert (len(player.select(".seat[data-bot]")), player.moves) == (6, {"deal"})
    assert player.select("[role=timer]") == []

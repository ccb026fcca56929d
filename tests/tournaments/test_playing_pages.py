import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from blackjack_app.domain.cards import DECK
from blackjack_app.domain.shoe import Shoe
from blackjack_app.models import Decision, GameSession, Tournament, Wager
from blackjack_app.ticker import tick
from tests.support.evening import Evening, poller_of
from tests.support.stacking import reseal, seed_for
from tests.support.tournaments import assert_books_are_clean, let_pass
from tests.support.visitor import HTMX

pytestmark = pytest.mark.django_db

FIRST_WINS = "T T T T 6 8"
"""20 and 16 against 18."""
BOTH_WIN = "T T T T T 8"


def stack_of(visitor):
    return int(visitor.values("[data-stack]", "data-stack")[0])


def test_a_phone_shows_the_hand_the_chips_the_place_and_the_gap():
    evening = Evening("bom", hands="2").start()
    assert evening.host.text("#progress") == "Hand 1 of 2 Place 1 of 2 level at the top"

    first, second = evening.play(FIRST_WINS, ["10k", "3000"])

    assert first.get().text("#progress") == "Last hand! 2 of 2 Place 1 of 2 13,000 ahead"
    assert second.get().text("#progress") == "Last hand! 2 of 2 Place 2 of 2 13,000 behind"
    assert (stack_of(first), stack_of(second)) == (110_000, 97_000)
    assert second.text(".seat:has(.puck) .name") == second.seat_name
    assert "₩" not in first.text("body")


def test_no_response_shows_anothers_bet_before_the_deal():
    evening = Evening("bom").start()
    bom, table = evening.people["bom"], evening.host.path

    evening.host.move("deal", bet="37,123")

    assert "37,123" in evening.host.text("#prompt")
    addresses = [table, *(evening.path + page for page in ("", "standings/", "screen/")), "/history/"]
    for visitor in (bom, evening.onlooker()):
        for address in addresses:
            for headers in ({}, HTMX):
                html = visitor.get(address, headers=headers).html.replace(",", "")
                assert not re.search(r"\b(37123|62877)\b", html), address
    assert "37,123" not in evening.host.get(evening.path + "screen/").html
    assert bom.get(table).select(".seat [data-chip]") == []


@pytest.mark.parametrize(
    ("bet", "words"), [("500", "minimum bet is 2,000 chips"), ("50,001", "maximum bet is 50,000 chips")]
)
def test_a_bet_outside_the_limits_is_refused_in_chips(bet, words):
    host = Evening("bom", min_bet="2000").start().host

    assert words in host.move("deal", bet=bet).alerts
    assert host.values("[name=bet]", "value") == [bet]


def test_the_coach_is_silent_until_the_end():
    evening = Evening("bom", hands="1").start()
    _, second = evening.play(FIRST_WINS, ["1000", "10,000"])

    assert Decision.objects.filter(verdict="mistake").count() == 1
    assert second.select("#coach, #hint, [name=coach], #visit-accuracy") == []
    name = second.seat_name

    evening.go_on()

    assert f"{name} Stand instead of Surrender cost" in second.text("#costliest")
    review = evening.onlooker().get(second.values("#costliest a", "href")[0])
    assert "1 mistake" in review.text("#summary")
    assert "₩" not in review.text()


def test_the_results_last_and_are_in_each_entrants_history():
    evening = Evening("bom", hands="1").start()
    first, second = evening.play(FIRST_WINS, ["5000", "1000"])
    name, table = first.seat_name, first.path
    assert (second.moves, second.text("#prompt")) == (set(), "This table has played its last hand.")

    evening.go_on()

    assert first.get(table).path == evening.path
    for visitor in (first, evening.onlooker(), evening.onlooker("screen/")):
        assert visitor.text("h1") == f"{name} wins!"
        assert visitor.values("[data-place]", "data-chips") == ["105000", "99000"]
        assert visitor.text("[data-winner] th") == name
        assert name in visitor.text("#luckiest")
    assert first.text(".plot tbody") == "0 100,000 100,000 1 105,000 99,000"
    assert second.get("/history/").text(f"[href='{evening.path}']") == "Casino · Place 2 of 2"
    assert second.balance == 1_000_000
    assert_books_are_clean()


def test_a_tie_is_played_off_at_a_new_table():
    evening = Evening("bom", hands="1").start()
    evening.play(BOTH_WIN, ["5000", "5000"])

    assert "Play-off hand 1" in evening.go_on().host.text("#progress")
    assert evening.host.text(".news") == "A tie! One more hand, with fresh chips."
    name = evening.play(FIRST_WINS, ["1000", "1000"])[0].seat_name

    assert evening.go_on().host.text("[data-winner] th") == name
    assert evening.host.values("[data-place]", "data-place") == ["1", "2"]
    assert "went to a play-off" in evening.host.text(".banner")


def test_whoever_is_out_watches():
    evening = Evening("bom", "gil", chips="10,000").start()
    loser = evening.play("T T T T 6 T T 8", ["10,000", "1000", "1000"])[0].get()

    assert (loser.moves, loser.text("#prompt")) == (set(), "You are out. Stay and watch who wins.")
    assert loser.get(evening.path).path == evening.path
    assert loser.get(loser.values("#watch-1", "href")[0]).status == 200


def test_someone_who_is_away_is_bet_for_and_can_come_back():
    evening = Evening("bom").start()
    bom = evening.people["bom"]
    for _ in range(12):
        if bom.get().select("#back"):
            break
        let_pass(40)

    assert "no longer waits for you" in bom.text(".news")
    assert set(Wager.objects.values_list("bet", flat=True)) == {1000}
    assert bom.press("#back").select("#back") == []


def test_eight_entrants_play_two_tables_and_then_a_final():
    evening = Evening(bots="8", hands="1", host_plays="false").start()
    assert evening.host.text(".tables h2") == "Table 1 Table 2"
    assert len(evening.onlooker("screen/").select(".all-tables li")) == 2

    for _ in range(30):
        if evening.go_on().host.select("[data-winner]"):
            break

    assert len(evening.host.select("[data-place]")) == 8
    assert evening.host.text(".plot h2") == "The final Table 1 Table 2"


def test_only_a_table_of_bots_can_be_skipped():
    evening = Evening(bots="7", hands="3").start()
    address, data = evening.host.form_of("#move-deal", move="skip")

    evening.host.post(evening.path, data)
    for _ in range(3):
        tick(timezone.now())

    assert GameSession.objects.exclude(ended_at=None).count() == 1
    assert (evening.host.path, evening.host.text("#progress > b")) == (address, "Hand 1 of 3")
    assert_books_are_clean()


def test_an_entrant_who_watches_another_table_is_sent_to_their_own():
    evening = Evening(bots="7").start()
    own = evening.host.path
    (other,) = set(evening.onlooker().values("[id^=watch-]", "href")) - {own}

    assert evening.host.get(other).path == own


def test_the_host_removes_an_entrant_in_play_and_calls_it_off():
    evening = Evening("bom", "gil").start()
    host, bom = evening.host, evening.people["bom"]
    host.get(host.values("#all-standings", "href")[0])
    entrant = host.page.find("option", string="bom")["value"]

    host.move("remove", entrant=entrant)
    assert (bom.get().moves, "You were removed" in bom.text("#prompt")) == (set(), True)
    assert bom.text("#progress a") == "Place 3 of 3 removed"

    host.get(evening.path + "standings/").move("cancel")
    assert evening.people["gil"].get().text("h1") == "This tournament was called off."
    assert host.select("[data-winner]") == []


def finished_evening():
    evening = Evening("bom", hands="1").start()
    evening.play(FIRST_WINS, ["5000", "1000"])
    return evening.go_on()


def test_a_rematch_leaves_the_podium_up_and_tells_entrants_watchers_and_the_television():
    evening = finished_evening()
    polls = [
        poller_of(each) for each in (evening.people["bom"], evening.onlooker(), evening.onlooker("screen/"))
    ]
    assert [poll().status_code for poll in polls] == [204] * 3

    again = evening.host.move("rematch").path

    entrant, watcher, television = (poll().text for poll in polls)
    assert "You are in the rematch" in entrant
    assert f'href="{again}"' in watcher
    assert "wins!" in television
    assert Tournament.objects.latest("pk").short_code in television
    assert evening.host.text(".entrants b") == "ara bom"
    assert evening.people["bom"].get(evening.path).move("rematch").path == again
    evening.host.move("start")
    assert polls[2]().headers["HX-Redirect"] == again + "screen/"


def test_an_entrant_is_called_to_the_rematch_from_any_page():
    evening = finished_evening()
    bom = evening.people["bom"]
    review = bom.values(".hand-links a", "href")[0]
    assert [len(bom.get(path).select("#summons[data-follows]")) for path in (evening.path, review)] == [
        1,
        1,
    ]
    assert bom.get("/tournaments/summons/").select("a") == []

    table = evening.host.move("rematch").move("start").path

    for path in (evening.path, review, "/history/", "/join/", "/tournaments/new/", bom.sit_solo().path):
        assert bom.get(path).values("#summons a", "href") == [table]
    assert bom.get("/tournaments/summons/").values("a", "href") == [table]
    assert bom.get(table).select("#summons") == []
    assert evening.onlooker().get("/tournaments/summons/").status == 204


def test_whoever_misses_a_bet_is_told_of_the_minimum_and_plays_the_hand():
    evening = Evening("bom").start()
    first, late = evening.in_order
    first.move("deal", seed=seed_for(first.code, BOTH_WIN, other_seeds=[None, ""]))

    let_pass(37)
    first.get().move("stand")

    assert (late.get().text(".news"), "hit" in late.moves) == ("Time ran out, so you bet the minimum.", True)
    let_pass(31)
    assert late.get().text(".news") == "Time ran out, so you bet the minimum and your hand stood."


def test_a_bot_that_gives_way_in_mid_hand_still_bets_chips():
    evening = Evening(bots="6").start()
    reseal(evening.host.code, shoe=Shoe(6, tuple(6 * (card.points in (5, 10)) for card in DECK)))
    evening.host.get().move("deal")

    stakes = [node.text for node in evening.onlooker().move("join", name="gil").page.select(".stake")]

    assert (len(stakes), "₩" in "".join(stakes)) == (7, False)


def empty_the_room(**length):
    Tournament.objects.update(seen_at=F("seen_at") - timedelta(**length))
    let_pass(40)


def test_the_hosts_television_keeps_nothing_going_and_says_that_it_is_paused():
    evening = Evening("bom").start()
    table = evening.host.path
    empty_the_room(minutes=5)

    assert "Paused until a player is back" in evening.host.get(evening.path + "screen/").text(".clock")
    assert "Paused" in evening.onlooker().text("#paused")
    assert (evening.host.get(table).text("[role=timer] b"), Wager.objects.count()) == ("36", 0)


def test_a_days_pause_ends_it_and_the_results_say_so():
    evening = Evening("bom").start()
    evening.play(FIRST_WINS, ["5000", "1000"])
    empty_the_room(days=2)
    evening.onlooker()
    Tournament.objects.update(paused_at=F("paused_at") - timedelta(days=1))

    assert "Nobody came back for a day" in evening.onlooker().text(".banner")
    assert evening.host.get(evening.path).values("[data-winner]", "data-chips") == ["105000"]


@pytest.mark.parametrize("path", ["/", "/history/", "/history/export.csv", "/tournaments/summons/"])
def test_no_other_page_writes_because_time_has_passed(path):
    host = Evening(bots="8").start().host
    let_pass(3600)

    with CaptureQueriesContext(connection) as queries:
        assert host.get(path).status == 200

    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}

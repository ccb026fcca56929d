import csv
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from blackjack_app.accounts.services.users import sign_up
from blackjack_app.models import Player, Round, Seat, Tournament, User, Wager
from tests.support.playing import local_table, play_rounds
from tests.support.tables import NOON, bet, move, new_player, solo_table
from tests.support.tournaments import waiting
from tests.support.visitor import Visitor

APP = "/admin/blackjack_app/"
ROUNDS = APP + "round/"


def found(boss, query):
    """How many rounds the list has, and how many its export has."""
    listed = len(boss.get(f"{ROUNDS}?{query}").select(".field-game"))
    rows = csv.DictReader(boss.client.get(*boss.values("#export", "href")).getvalue().decode().splitlines())
    return listed, len({row["round"] for row in rows})


def first_loses_and_second_wins(player, names):
    bet(code := local_table(player, names), player, "T T T 7 T 9", bets=[10_000] * 2)
    move(code, player, "stand stand")


@pytest.fixture
def ara_lost_and_bom_won(db):
    ara = sign_up(user=User(username="ara"), guest=None, now=NOON)
    first_loses_and_second_wins(ara, ["ara", "bom"])


@pytest.mark.usefixtures("ara_lost_and_bom_won")
@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("outcome=win", 1),
        ("outcome=win&q=ara", 0),
        ("outcome=lose&q=ARA", 1),
        ("outcome=win&q=bom", 1),
        ("outcome=lose&q=%22bom%22", 0),
    ],
)
def test_the_outcome_is_that_of_the_player_in_the_search(boss, query, count):
    assert found(boss, query) == (count, count)


@pytest.mark.usefixtures("ara_lost_and_bom_won")
def test_the_outcome_is_that_of_the_player_in_the_link(boss):
    Visitor().sign_up("sol")
    ara, sol = (Player.objects.get(name=name) for name in ("ara", "sol"))
    Wager.objects.filter(name="bom").update(player=sol)

    assert found(boss, f"outcome=win&wagers__player={ara.pk}") == (0, 0)
    assert found(boss, f"outcome=win&wagers__player={sol.pk}") == (1, 1)
    assert found(boss, "outcome=lose&q=sol") == (0, 0)


@pytest.mark.parametrize("query", ["wagers__player=x", f"wagers__player={'9' * 30}", "q=%00", "q=%22"])
def test_an_outcome_for_nobody_is_no_server_error(boss, query):
    assert boss.get(f"{ROUNDS}?outcome=win&{query}").status == 200


@pytest.mark.parametrize("model", ["player", "bankroll", "transfer"])
def test_someone_is_found_once_by_the_name_of_their_seats(boss, model):
    Visitor().sign_up("ara").sit_solo().open_table(mode="live")
    Seat.objects.update(name="Dana")
    Visitor().sign_up("bom").sit_solo()

    rows = boss.get(f"{APP}{model}/?q=dana").select("#result_list tbody tr")

    assert ["ara" in row.text() for row in rows] == [True]


def test_a_guests_round_shows_who_that_is_now(boss):
    guest = Visitor().sit_solo().deal("T T T 9").move("stand")
    wager = Wager.objects.get()
    assert boss.get(ROUNDS).text(".field-players") == wager.name

    guest.sign_up("ara")

    assert boss.get(ROUNDS).text(".field-players") == f"{wager.name} (now ara)"
    assert "(now ara)" in boss.get(f"{ROUNDS}{wager.round_id}/change/").text(".field-players")


def test_times_are_in_the_sites_zone_and_name_it_whatever_the_browser_reports(boss, settings):
    settings.TIME_ZONE = "Asia/Seoul"
    Visitor().sit_solo().deal("T T T 9").move("stand")
    dealt_at = timezone.localtime(Round.objects.get(number=1).dealt_at)
    boss.client.cookies["time_zone"] = "America/New_York"

    assert boss.get(ROUNDS).text(".field-time") == f"{dealt_at:%Y-%m-%d %H:%M:%S} KST"
    for path in ("/admin/", ROUNDS, f"{APP}transfer/", f"{APP}player/{Player.objects.get().pk}/change/"):
        assert boss.get(path).text("#time-zone") == "Time zone: Asia/Seoul"


@pytest.mark.parametrize(
    ("query", "count", "whose"),
    [
        ("q=Ann&outcome=any-win", 0, "by: Ann. The outcome is that of: Ann."),
        ("q=oann&outcome=any-win", 1, "anyone with “oann”"),
        ("q=Joanna+Ann", 1, "by: Joanna + Ann."),
        ("q=Joanna+%2B+Ann", 1, "by: Joanna + Ann."),
        ("q=Joanna+and+Ann", 1, "by: Joanna + Ann."),
        ("q=and", 0, "anyone with “and”"),
        ("q=Ann,+sol", 0, "by: Ann + sol."),
        ("q=Kim", 0, "anyone with “Kim”"),
    ],
)
def test_an_exact_name_wins_and_two_find_the_rounds_that_they_shared(boss, query, count, whose):
    first_loses_and_second_wins(new_player("Guest1234"), ["Ann", "Joanna"])
    sol = new_player("sol")
    play_rounds(solo_table(sol, bots=1), sol)
    Wager.objects.filter(player=None).update(name="Kimchi")

    assert found(boss, query) == (count, count)
    assert whose in boss.text("#whose")


@pytest.mark.parametrize(
    "typed", ["{short}", " {lower} ", "https://example.com{address}?from=chat", "{code}"]
)
def test_a_tournament_is_found_by_its_short_code_or_its_address(boss, typed):
    wanted, _other = (Tournament.objects.get(code=waiting(new_player(name))) for name in ("ara", "bom"))
    facts = {"short": wanted.short_code, "lower": wanted.short_code.lower(), "code": wanted.code}

    boss.get(f"{APP}tournament/?{urlencode({'q': typed.format(address=wanted.get_absolute_url(), **facts)})}")

    assert boss.text("#result_list .field-host") == "ara"

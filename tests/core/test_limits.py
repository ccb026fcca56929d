"""What a visitor sees at a limit. `tests/server/test_limits.py` has the input that is far past one."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.utils import timezone

from blackjack_app.accounts.services.users import SIGNUPS
from blackjack_app.core.players import GUESTS
from blackjack_app.models import Player, Throttle, User
from blackjack_app.tables.services.tables import MAX_OPEN_TABLES
from tests.support.tables import live_table, new_player, solo_table
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db

SCHOOL, ELSEWHERE = "192.0.2.1", "192.0.2.2"
NO_MORE_GUESTS = {"en": "Too many new guests", "ko": "새 손님이 너무 많이"}


def leave_one(limit):
    """Spend all but the last of the school's allowance."""
    limit.spend(SCHOOL, now=timezone.now())
    Throttle.objects.update(count=limit.attempts - 1)


@pytest.fixture
def last_guest():
    leave_one(GUESTS)
    return Visitor(client_ip=SCHOOL).sit_solo().open_table(mode="live")


@pytest.mark.slow
def test_a_class_of_50_behind_one_address_plays_and_signs_up():
    for number in range(50):
        pupil = Visitor(client_ip=SCHOOL).sit_solo("duel").move("deal").move("stand")
        assert pupil.outcomes
        assert "Welcome" in pupil.sign_up(f"pupil{number}").alerts


@pytest.mark.parametrize("language", NO_MORE_GUESTS)
@pytest.mark.parametrize(
    ("page", "button", "typed", "status"),
    [
        ("/", "[name=game]", {}, 200),
        ("/tables/new/", "main button.wide", {"turn_seconds": "77"}, 429),
        ("/accounts/", "main button", {"name": "bom"}, 429),
        ("/practice/true-count/", "#drill button", {"count": "7"}, 429),
        ("a live table", "[value=sit]", {"name": "bom"}, 200),
    ],
)
def test_every_way_to_become_a_guest_is_refused_past_the_limit(
    last_guest, language, page, button, typed, status
):
    visitor = Visitor(language, SCHOOL).get(page if page.startswith("/") else last_guest.path)

    visitor.press(button, **typed)

    assert (NO_MORE_GUESTS[language] in visitor.alerts, visitor.status) == (True, status)
    assert {name: visitor.values(f"main input[name={name}]", "value")[0] for name in typed} == typed
    assert Player.objects.count() == 1


def test_the_limit_on_guests_spares_players_accounts_other_addresses_and_the_next_hour(last_guest):
    assert "deal" in last_guest.sit_solo("duel").moves
    assert "deal" in Visitor(client_ip=SCHOOL).sign_up("ara").sit_solo().moves
    assert "deal" in Visitor(client_ip=ELSEWHERE).sit_solo().moves
    assert not Visitor(client_ip=SCHOOL).sit_solo().moves
    Throttle.objects.update(expires_at=F("expires_at") - timedelta(hours=1))
    assert "deal" in Visitor(client_ip=SCHOOL).sit_solo().moves


@pytest.mark.parametrize(
    ("first", "second", "is_shared"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        (SCHOOL, f"::ffff:{SCHOOL}", True),
        (f"::ffff:{SCHOOL}", f"::ffff:{ELSEWHERE}", False),
    ],
)
def test_an_ipv6_network_counts_as_one_address(first, second, is_shared):
    Visitor(client_ip=first).sit_solo()
    Throttle.objects.update(count=GUESTS.attempts)

    assert (NO_MORE_GUESTS["en"] in Visitor(client_ip=second).sit_solo().alerts) == is_shared


@pytest.mark.parametrize(
    ("language", "message"), [("en", "Too many sign-ups"), ("ko", "가입이 너무 많았습니다")]
)
def test_a_sign_up_past_the_limit_is_refused_and_a_mistyped_one_is_not_counted(language, message):
    leave_one(SIGNUPS)
    Visitor(client_ip=SCHOOL).sign_up("has space").sign_up("ara")

    late = Visitor(language, SCHOOL).sign_up("bom")

    assert (late.status, late.response["Retry-After"], message in late.alerts) == (429, "3600", True)
    assert late.values("[name=username]", "value") == ["bom"]
    assert "deal" in late.sit_solo().moves
    Visitor(client_ip=ELSEWHERE).sign_up("chae")
    assert sorted(User.objects.values_list("username", flat=True)) == ["ara", "chae"]


@pytest.mark.parametrize(("language", "message"), [("en", "sit at 50 tables"), ("ko", "테이블 50개")])
def test_no_way_to_a_seat_leads_past_the_limit_of_tables(language, message):
    visitor = Visitor(language).sit_solo()
    player = Player.objects.get()
    for _ in range(MAX_OPEN_TABLES - 1):
        solo_table(player)

    assert message in visitor.sit_solo("duel").alerts
    assert message in visitor.open_table().alerts
    assert message in visitor.get(f"/tables/{live_table(new_player())}/").move("sit").alerts


@pytest.mark.parametrize(
    "extra",
    [
        {"file": SimpleUploadedFile("file", b"x" * 70_000)},
        {"text": "x" * 70_000},
    ],
)
def test_a_form_that_is_too_large_changes_nothing(guest, extra):
    guest.get("/accounts/").press("main button", name="bom", **extra)

    assert (guest.status, "too large" in guest.text(), Player.objects.count()) == (413, True, 0)


def test_a_form_with_too_many_fields_is_too_large(guest):
    guest.get("/").post("/", "a=1&" * 1_001, content_type="application/x-www-form-urlencoded")

    assert (guest.status, "too large" in guest.text()) == (413, True)


def test_a_link_too_long_to_redirect_to_is_too_large(guest):
    guest.get(f"/odds/?preset=european&hand={'9' * 20_000}")

    assert (guest.status, "too large" in guest.text()) == (413, True)

"""A first POST has no session, and a browser that sends it again drops the first answer's cookie."""

from copy import deepcopy
from functools import partial

import pytest
from django.db.models import F

from blackjack_app.core.players import REPEAT_WINDOW, guest_of_form
from blackjack_app.models import Entrant, Player
from tests.support.tables import NOON, at_once
from tests.support.visitor import Visitor

SOLO = "[name=game][value=casino]"


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/", SOLO),
        ("/tables/new/", "main button.wide"),
        ("/tournaments/new/", "main button.wide"),
        ("/daily/", "[name=move]:not([disabled])"),
        ("/practice/", "[name=move]:not([disabled])"),
    ],
)
def test_a_first_form_sent_twice_makes_one_guest(guest, path, button):
    guest.get(path).press_twice(button)

    assert guest.client.session["guest_id"] == Player.objects.get().pk


def test_a_first_join_sent_twice_gives_the_seat_to_the_cookie_that_is_kept(guest):
    tournament = Visitor().get("/tournaments/new/").press("main button.wide").path

    guest.get(tournament).press_twice("[value=join]", name="향로")

    assert Entrant.objects.get(name="향로").player_id == guest.client.session["guest_id"]
    assert "You are in, 향로." in guest.alerts


def test_a_first_sit_sent_twice_takes_one_seat(guest):
    table = Visitor().open_table(mode="live").path

    guest.get(table).press_twice("[value=sit]", name="향로")

    assert ("deal" in guest.moves, Player.objects.count()) == (True, 2)


@pytest.mark.django_db(transaction=True)
def test_forms_that_arrive_at_once_make_one_guest():
    assert at_once([partial(guest_of_form, form_key="key", client_ip="", now=NOON)] * 4) == [None] * 4

    assert Player.objects.count() == 1


@pytest.mark.parametrize("difference", ["page", "address", "late", "signed up", "logged in", "closed"])
def test_nobody_else_gets_the_guest(guest, difference):
    Visitor().sign_up("ara")
    form, other = (
        guest.get("/").form_of(SOLO),
        Visitor(client_ip="127.0.0.2" if difference == "address" else "127.0.0.1"),
    )
    other.client.cookies = deepcopy(guest.client.cookies)
    first = guest.post(*form).client.session["guest_id"]
    match difference:
        case "page":
            form = other.get("/").form_of(SOLO)
        case "late":
            Player.objects.update(created_at=F("created_at") - REPEAT_WINDOW)
        case "signed up":
            guest.sign_up("bom")
        case "logged in":
            guest.log_in("ara")
        case "closed":
            guest.get("/accounts/close/").press("main button")

    assert other.post(*form).client.session["guest_id"] != first


@pytest.mark.django_db
def test_scripts_that_share_one_csrf_token_do_not_share_a_guest():
    for script in (Visitor(), Visitor()):
        script.client.cookies["csrftoken"] = token = "a" * 32
        script.post(*script.get("/").form_of(SOLO, csrfmiddlewaretoken=token))

    assert Player.objects.count() == 2

"""A browser shares its cookies among all the sites on one host."""

import pytest
from django.conf import settings
from django.contrib.messages import WARNING, Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest

from tests.support.processes import casino, migrated, serving
from tests.support.visitor import Visitor
from tests.support.wire import Wire, run

OWN = settings.SESSION_COOKIE_NAME


def as_in_the_first_release(visitor):
    visitor.client.cookies["sessionid"] = visitor.client.cookies.pop(OWN).value
    return visitor


def is_logged_in(visitor):
    return visitor.get("/").response.wsgi_request.user.is_authenticated


@pytest.mark.slow
def test_a_guest_keeps_a_bankroll_at_each_of_two_casinos_on_one_host(tmp_path):
    async def play(*ports):
        jar, tabs = {}, [Wire(port) for port in ports]
        for tab in tabs:
            tab.cookies = jar
            await tab.open_table(mode="live")
        return [(await tab.look()).moves for tab in tabs], jar

    with serving(tmp_path / "one") as one, serving(tmp_path / "two") as two:
        moves, jar = run(play(one.port, two.port))

    assert ["deal" in each for each in moves] == [True, True]
    assert (len(jar), "csrftoken" in jar, "sessionid" in jar) == (3, True, False)


def test_the_name_follows_from_the_key_alone_and_never_changes(tmp_path):
    show = "from django.conf import settings; print(settings.SESSION_COOKIE_NAME)"

    output = casino(migrated(tmp_path), "shell", "-v", 0, "-c", show, CASINO_SECRET_KEY="shared")[1]

    assert output.strip() == "casino_session_4c691c9ad2a1"


def test_a_guest_with_the_old_cookie_gets_the_new_one_and_then_needs_no_other(guest):
    as_in_the_first_release(guest.sit_solo().deal("T T T 9").move("stand"))

    given = guest.get("/").response.cookies
    del guest.client.cookies["sessionid"]

    assert ("sessionid" in given, given[OWN]["httponly"], given[OWN]["samesite"]) == (False, True, "Lax")
    assert given[OWN]["max-age"] == settings.SESSION_COOKIE_AGE
    assert guest.get("/").balance == 1_010_000


def test_a_login_with_the_old_cookie_carries_over_and_a_logout_ends_it(guest):
    as_in_the_first_release(guest.sign_up("ara"))

    assert is_logged_in(guest)
    del guest.log_out().client.cookies[OWN]
    assert not is_logged_in(guest)


def test_a_logout_also_ends_an_older_login_in_the_old_cookie(guest):
    guest.sign_up("ara")
    guest.client.cookies["sessionid"] = Visitor().log_in("ara").client.cookies[OWN].value

    del guest.log_out().client.cookies[OWN]

    assert not is_logged_in(guest)


@pytest.mark.parametrize("name", ["sessionid", "messages"])
def test_another_sites_cookie_is_left_alone(guest, name):
    guest.client.cookies[name] = theirs = "x" * 32

    assert OWN not in guest.get("/").client.cookies
    guest.sit_solo().sign_up("ara").log_out()

    assert guest.client.cookies[name].value == theirs


def test_a_message_in_the_old_cookie_is_shown_once(guest):
    guest.client.cookies["messages"] = CookieStorage(HttpRequest())._encode([Message(WARNING, "Still here")])

    assert "Still here" in guest.get("/").alerts
    assert "Still here" not in guest.get("/").alerts

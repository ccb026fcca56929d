"""Every field of every page's forms, and every part of an address, gets text that no form would send."""

from collections import defaultdict
from copy import deepcopy
from itertools import product
from traceback import walk_stack
from urllib.parse import quote

import pytest
from django.db import transaction
from django.http import QueryDict

from blackjack_app.domain.rules import OPTIONS
from blackjack_app.models import Player
from tests.support.lock_order import nobody_playing
from tests.support.markup import attribute_of, select, sent_by
from tests.support.routes import ROUTES, paths_of
from tests.support.tables import bet, live_table, new_player, solo_table
from tests.support.tournaments import waiting
from tests.support.visitor import HTMX, Visitor

pytestmark = pytest.mark.django_db

ODD_TEXTS = ["a\0b", "9" * 5_000, "-1", "²\r\n\u202e%s{0}<b>", "ﷺ" * 20, "a" + "\u0301\u0316" * 2_000]
PAGES = [route for route in ROUTES if "<" not in route and not route.startswith("/admin/")]
# Read from an address, though no form has them.
LINK_FIELDS = ("before", "cell", "answered", "preset", "pick", "next")
POLL_FIELDS = ("version", "stamp", "layout", "status", "typing")
# One class reads these on every page, where `game` and `decks` stand for them all.
SHARED_FIELDS = set(OPTIONS) - {"decks"}


def forms_on(visitor):
    """Each form's method, address and data, once for each name that its buttons have."""
    for form in visitor.select("form"):
        first_of_each_name = {attribute_of(each, "name"): each for each in reversed(select(form, "button"))}
        for button in first_of_each_name.values():
            address, data = sent_by(button)
            yield attribute_of(form, "method") or "get", address or visitor.path, data


def status_of(client, method, path, data=None, headers=None):
    cookies = deepcopy(client.cookies)
    with transaction.atomic(), nobody_playing():
        response = getattr(client, method)(path, data, headers=headers)
        response.getvalue()
        transaction.set_rollback(True)
    client.cookies = cookies
    return response.status_code


@pytest.fixture
def readers(monkeypatch):
    """Gains, for each field that is looked up in a request, the stack of the code that does so."""
    stacks = defaultdict(set)

    def noting(look_up):
        def note(fields, name, *more, **options):
            if "made_up" in fields.keys():  # noqa: SIM118  # `in` is one of the methods replaced.
                stacks[name].add(tuple((frame.f_code, line) for frame, line in walk_stack(None)))
            return look_up(fields, name, *more, **options)

        return note

    for method in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)), raising=False)
    return stacks


def link_fields_of(client, page, readers):
    """Those that the page asks for by name. A made-up one stands for the rest, which it can only pass on."""
    unread = set(LINK_FIELDS)
    while True:
        readers.clear()
        status_of(client, "get", page, dict.fromkeys([*unread, "made_up"], "-1"))
        if not (read := {name for name in unread if readers[name] - readers["made_up"]}):
            return {*LINK_FIELDS, "made_up"} - unread
        unread -= read


@pytest.fixture
def member(settings):
    settings.SENDS_MAIL = True
    visitor = Visitor().sign_up("ara")
    visitor.client.raise_request_exception = False
    return visitor


@pytest.mark.slow
def test_no_field_meets_an_error_of_the_servers_own(member, readers):
    ara, stranger = Player.objects.get(), Visitor()
    stranger.client.raise_request_exception = False
    codes = [solo_table(ara), live_table(ara)]
    bet(codes[0], ara, "2 6 3")
    visits = [(member, path) for path in [*PAGES, *(f"/tables/{code}/" for code in codes)]]
    visits += [(stranger, path) for path in ("/accounts/signup/", "/accounts/login/", f"/tables/{codes[1]}/")]
    cup = f"/tournaments/{waiting(ara, new_player('bom'))}/"
    visits += [(member, cup), (stranger, cup)]
    tried, faults = set(), []

    for visitor, page in visits:
        link = "get", page, dict.fromkeys(link_fields_of(visitor.client, page, readers), ())
        for method, path, data in [*forms_on(visitor.get(page)), link]:
            for name in set(data) - {"csrfmiddlewaretoken"}:
                key = method, "any rules form" if name in SHARED_FIELDS else path, name
                if key in tried:
                    continue
                tried.add(key)
                for text in ODD_TEXTS:
                    if status_of(visitor.client, method, path, {**data, name: text}) >= 500:
                        faults.append((method, path, name, text[:9]))

    assert faults == []
    assert {name for *_, name in tried} >= {
        "bet",
        "seed",
        "step",
        "names",
        "username",
        "hand",
        "since",
        "count",
        "before",
        "cell",
        "next",
        "answered",
        "preset",
    }


@pytest.mark.slow
def test_no_poll_meets_an_error_of_the_servers_own(member):
    ara = Player.objects.get()
    cup = f"/tournaments/{waiting(ara, new_player('bom'))}/"

    for path, name, text in product(
        [f"/tables/{live_table(ara)}/", cup, f"{cup}screen/"], POLL_FIELDS, ODD_TEXTS
    ):
        query = {"status": "waiting", name: text}
        assert status_of(member.client, "get", path, query, HTMX) == 200, (path, name, text[:9])


@pytest.mark.slow
def test_no_address_meets_an_error_of_the_servers_own(member):
    parts = [quote(text) for text in [*ODD_TEXTS, "9" * 18, "AA", "_w"]]
    values = dict.fromkeys(("code", "round_id", "token", "uidb64", "lesson", "day", "test_id"), parts)
    paths = [path for route in ROUTES if not route.startswith("/admin/") for path in paths_of(route, values)]

    assert [path[:60] for path in paths if status_of(member.client, "get", path) >= 500] == []
    assert len(paths) > len(PAGES) + len(parts)

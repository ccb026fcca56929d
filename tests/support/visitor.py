"""A visitor without a browser, who reads pages and submits the forms that are on them."""

import time
from copy import deepcopy
from functools import cached_property
from http import HTTPStatus

from bs4 import BeautifulSoup
from django.test import Client

from blackjack_app.models import GameSession
from tests.support.markup import attribute_of, parse, select, sent_by
from tests.support.stacking import seed_for

PASSWORD = "a long enough phrase"
HTMX = {"HX-Request": "true"}


class Visitor:
    waits = True
    """Loads a page again until the index plays that it needs are solved."""

    def __init__(self, language="en", client_ip="127.0.0.1"):
        self.client = Client(
            enforce_csrf_checks=True, headers={"Accept-Language": language}, REMOTE_ADDR=client_ip
        )
        self.path = "/"

    def get(self, path=None, **options):
        return self._show(self.client.get(path or self.path, follow=True, **options))

    def post(self, path, data, **options):
        return self._show(self.client.post(path, data, follow=True, **options))

    def _show(self, response):
        deadline, pause = time.monotonic() + 120, 0.025
        while self.waits and response.status_code == HTTPStatus.ACCEPTED:
            assert time.monotonic() < deadline
            time.sleep(pause)
            pause = min(2 * pause, 0.4)
            response = self.client.get(response.wsgi_request.get_full_path())
        self.response, self.path = response, response.wsgi_request.get_full_path()
        self.html = response.getvalue().decode()
        vars(self).pop("page", None)
        vars(self).pop("_tree", None)
        return self

    @cached_property
    def page(self):
        """For a test that changes the page or walks through it. `select` is many times quicker."""
        return BeautifulSoup(self.html, "html.parser")

    @cached_property
    def _tree(self):
        return parse(self.html)

    def select(self, selector):
        return select(self._tree, selector)

    def form_of(self, selector, **typed):
        """The URL and the data that pressing this button would send."""
        buttons = self.select(selector)
        assert buttons, f"No {selector} on the page"
        url, data = sent_by(buttons[0])
        return url or self.path, {**data, **typed}

    def press(self, selector, headers=None, **typed):
        return self.post(*self.form_of(selector, **typed), headers=headers)

    def press_twice(self, selector, **typed):
        """As a browser does, which drops the first answer with its cookies."""
        request, cookies = self.form_of(selector, **typed), deepcopy(self.client.cookies)
        self.client.post(*request)
        self.client.cookies = cookies
        return self.post(*request)

    def follow(self, selector):
        return self.get(self.values(selector, "href")[0])

    def submit_get(self, selector):
        path, data = self.form_of(selector)
        return self.get(path, data=data)

    def move(self, move, **typed):
        return self.press(f"[name=move][value={move}]", **typed)

    def sit_solo(self, game="casino"):
        return self.get("/").press(f"[name=game][value={game}]")

    def open_table(self, **choices):
        return self.get("/tables/new/").press("main button.wide", **choices)

    def deal(self, values, **typed):
        return self.move("deal", seed=seed_for(self.code, values), **typed)

    def sign_up(self, name):
        return self.get("/accounts/signup/").press(
            "main button", username=name, password1=PASSWORD, password2=PASSWORD
        )

    def log_in(self, name, password=PASSWORD, **typed):
        return self.get("/accounts/login/").press("main button", username=name, password=password, **typed)

    def log_out(self):
        return self.get("/accounts/").press("[action='/accounts/logout/'] button")

    @property
    def own_seat(self):
        """A selector. At a public table, it finds the seat as the style sheets do."""
        position = self.values("[data-own-position]", "data-own-position")
        return f'.seat[data-position="{position[0]}"]' if position else ".seat[data-own]"

    @property
    def seat_name(self):
        return self.text(f"{self.own_seat} .name")

    def values(self, selector, attribute):
        return [attribute_of(node, attribute) for node in self.select(selector)]

    def text(self, selector="main"):
        return " ".join(" ".join(node.text(separator=" ") for node in self.select(selector)).split())

    @property
    def status(self):
        return self.response.status_code

    @property
    def code(self):
        return self.path.split("/")[2]

    @property
    def table(self):
        return GameSession.objects.get(code=self.code)

    @property
    def balance(self):
        (balance,) = self.values("[data-balance]", "data-balance")
        return int(balance)

    @property
    def moves(self):
        return set(self.values("[name=move]:not([disabled])", "value"))

    @property
    def cards(self):
        return self.values("[data-card]", "data-card")

    @property
    def outcomes(self):
        return self.values("[data-outcome]", "data-outcome")

    @property
    def alerts(self):
        return self.text("[role=alert]:not([hidden]), [role=status]:not([hidden])")

"""The server's request pools, around a site whose requests last until the test lets them go."""

import asyncio
import threading
from itertools import count

import pytest
from django.conf import settings

from casino.server.bodies import read_bodies_first
from casino.server.pools import in_pools
from tests.support.wire import run

QUICK = ["GET /healthz", "GET /static/icon.svg", "GET /", "GET /tables/abc/", "POST /tables/abc/"]


class Site:
    """A request with `?slow` waits to be let go, and one with `?endless` streams for ever."""

    def __init__(self):
        self.let_go, self.closed, self.begun = threading.Event(), threading.Event(), []
        self.application = read_bodies_first(in_pools(self._wsgi), limit_bytes=100)

    def _wsgi(self, environ, start_response):
        self.begun.append(environ["PATH_INFO"])
        if environ["QUERY_STRING"] == "slow":
            self.let_go.wait(60)
        start_response("200 OK", [])
        try:
            yield from (b"x" for _ in count()) if environ["QUERY_STRING"] == "endless" else [b"ok"]
        finally:
            self.closed.set()

    def ask(self, line, visitor=""):
        """A task with the status, and the event by which its reader leaves."""
        method, target = line.split()
        path, _mark, query = target.partition("?")
        cookie = f"{settings.SESSION_COOKIE_NAME}={visitor}".encode()
        scope = {"type": "http", "http_version": "1.1", "method": method, "path": path}
        scope |= {"query_string": query.encode(), "headers": [(b"cookie", cookie)]}
        unread, statuses, leaves = [{"type": "http.request"}], [], asyncio.Event()

        async def receive():
            return unread.pop() if unread else await leaves.wait() and {"type": "http.disconnect"}

        async def send(message):
            statuses.extend(filter(None, [message.get("status")]))

        async def answer():
            await self.application(scope, receive, send)
            return statuses[0]

        return asyncio.create_task(answer()), leaves

    async def has_begun(self, requests):
        while len(self.begun) < requests:
            await asyncio.sleep(0.01)


@pytest.fixture
def site():
    site = Site()
    yield site
    site.let_go.set()


@pytest.mark.parametrize(
    "slow",
    [
        "GET /stats/",
        "GET /admin/",
        "POST /accounts/login/",
        "POST /admin/login/",
        "GET /history/export.csv",
        "GET /strategy/",
        "POST /tables/new/",
        "POST /tables/locked/",
    ],
)
def test_a_crowd_of_slow_requests_keeps_no_quick_one_waiting(site, slow):
    async def crowd():
        waiting = [site.ask(f"{slow}?slow", f"visitor{number}")[0] for number in range(50)]
        await site.has_begun(1)
        assert [await site.ask(line, "ara")[0] for line in QUICK] == [200] * len(QUICK)
        assert not any(each.done() for each in waiting)
        site.let_go.set()
        return await asyncio.gather(*waiting)

    assert run(crowd(), 30) == [200] * 50


@pytest.mark.parametrize("page", ["GET /stats/", "GET /history/export.csv", "GET /strategy/"])
def test_one_visitor_takes_one_thread_of_a_pool_and_what_they_gave_up_is_never_begun(site, page):
    async def reload():
        first, _leaves = site.ask(f"{page}?slow", "ara")
        await site.has_begun(1)
        reloads = [site.ask(f"{page}?slow", "ara") for _ in range(8)]
        assert await site.ask(page, "bom")[0] == 200
        for _task, leaves in reloads:
            leaves.set()
        await asyncio.sleep(0.05)
        site.let_go.set()
        await asyncio.gather(first, *(task for task, _leaves in reloads))

    run(reload(), 30)

    assert len(site.begun) == 2


def test_a_move_is_made_although_its_sender_has_left(site):
    async def leave():
        first, _leaves = site.ask("POST /tables/abc/?slow", "ara")
        second, leaves = site.ask("POST /tables/abc/", "bom")
        leaves.set()
        site.let_go.set()
        return await asyncio.gather(first, second)

    assert run(leave(), 30) == [200, 200]


def test_a_download_stops_with_its_reader(site):
    async def cancel():
        download, leaves = site.ask("GET /history/export.csv?endless", "ara")
        await site.has_begun(1)
        assert not site.closed.is_set()
        leaves.set()
        await download

    run(cancel(), 30)

    assert site.closed.is_set()

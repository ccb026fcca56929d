"""Runs Django in lanes, each with its own threads, so that no kind of slow request can stall another kind.

A request waits for its lane's thread, and for its own turn, in the event loop, where waiting costs nothing.
"""

import asyncio
import re
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any, cast
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.http import parse_cookie

from .protocol import Application, Message, Receive, Scope, Send
from .readers import heeding_readers, stopping_with_reader


@dataclass(frozen=True, slots=True)
class Lane:
    name: str
    threads: int
    requests: str
    """A pattern for the start of `METHOD /path`. Its group `table` makes one table's requests take turns."""
    takes_turns: bool = True
    """A visitor has one request in it at a time, so that nobody can take all its threads."""
    streams: bool = False
    """An answer holds its thread, and its visitor's turn, until it has been read."""


# The first that matches takes the request. More threads would only fight over the interpreter's lock.
LANES = (
    Lane("passwords", 2, r"POST /(accounts/(?!$|logout/|refill/)|admin/(login/|.*password))"),
    Lane("exports", 3, r"\w+ /.*/export\.\w+$", streams=True),
    Lane("reports", 2, r"\w+ /(stats|admin)/"),
    Lane(
        "odds",
        3,
        r"\w+ /(strategy|odds|practice|learn|daily|counting|lab|rules|my-casino)/"
        r"|POST /(tables/(new|\w+/bots)|tournaments/new)/",
    ),
    Lane("tables", 3, r"POST /tables/(?P<table>\w+)/"),
    Lane("tables", 3, r"\w+ /tables/", takes_turns=False),
    Lane("pages", 3, r"", takes_turns=False),
)


def in_lanes(django: Any) -> Application:
    """Lanes of one name share their threads."""
    wsgi = stopping_with_reader(django)
    pools = {lane.name: cast(Application, WSGIMiddleware(wsgi, workers=lane.threads)) for lane in LANES}
    patterns = [(lane, re.compile(lane.requests, re.DOTALL)) for lane in LANES]
    turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        line = f"{scope['method']} {scope['path']}"
        lane, match = next((lane, match) for lane, pattern in patterns if (match := pattern.match(line)))
        async with AsyncExitStack() as held:
            for whose in _turns_to_take(lane, match, scope):
                await held.enter_async_context(turns.setdefault((lane.name, whose), asyncio.Lock()))

            async def send_and_pass_turn(message: Message) -> None:
                await held.aclose()  # The work is done, and a slow reader must keep nobody waiting.
                await send(message)

            await pools[lane.name](scope, receive, send if lane.streams else send_and_pass_turn)

    return heeding_readers(application)


def _turns_to_take(lane: Lane, match: re.Match[str], scope: Scope) -> Iterator[str]:
    """Always the visitor's before the table's, so that two requests cannot wait for each other."""
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    if lane.takes_turns and (
        session := parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME)
    ):
        yield f"visitor {session}"
    # A table's writes wait for one another in any case. Here they do so without a thread.
    if table := match.groupdict().get("table"):
        yield f"table {table}"

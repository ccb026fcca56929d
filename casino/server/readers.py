"""Stops working on a GET once its reader has gone, be it still in line or halfway through a download."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from typing import Any

from .protocol import Application, Message, Receive, Scope, Send

_GONE = "casino.reader_is_gone"


def cancel_on_disconnect(inner: Application) -> Application:
    """The first message of a request must be its whole body."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        # What was sent to be done is done, whoever waits for the answer.
        if scope["method"] != "GET":
            await inner(scope, receive, send)
            return
        body, gone = await receive(), threading.Event()

        async def replay() -> Message:
            return body

        watching = asyncio.create_task(_set_on_disconnect(gone, receive))
        try:
            await inner({**scope, _GONE: gone}, replay, send)
        finally:
            gone.set()  # The server may be stopping.
            watching.cancel()

    return application


async def _set_on_disconnect(gone: threading.Event, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    gone.set()


def stopping_with_reader(django: Any) -> Any:
    """The other half, in Django's thread."""

    def application(environ: dict[str, Any], start_response: Any) -> Iterator[bytes]:
        gone = environ["asgi.scope"].get(_GONE) or threading.Event()
        if gone.is_set():
            start_response("503 Service Unavailable", [])
            return
        with closing(django(environ, start_response)) as chunks:
            yield from takewhile(lambda _chunk: not gone.is_set(), chunks)

    return application

"""Runs Django on two fixed pools of threads, so that no slow page can keep a move waiting for one."""

from typing import Any, cast

from a2wsgi import WSGIMiddleware

from .protocol import Application, Receive, Scope, Send

TABLE_THREADS = 3
"""Their requests are short and mostly Python. More threads would only fight over the interpreter's lock."""
PAGE_THREADS = 7
"""Exports, whole-game calculations and password hashes hold one for long."""


def on_threads(django: Any) -> Application:
    tables = cast(Application, WSGIMiddleware(django, workers=TABLE_THREADS))
    pages = cast(Application, WSGIMiddleware(django, workers=PAGE_THREADS))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await (tables if scope["path"].startswith("/tables/") else pages)(scope, receive, send)

    return application

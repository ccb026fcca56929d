"""Bounds a connection. uvicorn would buffer headers of any size, and wait for a client for any time."""

import asyncio
from contextlib import suppress
from typing import Any

import httptools
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from uvicorn.protocols.http.auto import AutoHTTPProtocol

MAX_HEAD_BYTES = 32 * 1024
"""All that is not body: the URL, the headers, and a chunked body's framing and trailers."""
ARRIVAL_SECONDS = 30
STALL_SECONDS = 60
"""For a reader who takes nothing, and so holds a download's thread."""

_STEP_BYTES = 1024


class BoundedConnection(asyncio.Protocol):
    """Stands in front of uvicorn's protocol, with a parser of its own to tell where a request ends."""

    def __init__(self, **options: Any) -> None:
        self._inner: asyncio.Protocol = AutoHTTPProtocol(**options)
        self._parser = httptools.HttpRequestParser(self)
        self._head_bytes = 0
        self._has_head = self._is_refused = False
        self._timer: asyncio.TimerHandle | None = None
        self._stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self._inner.connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        self._inner.connection_lost(exc)

    def pause_writing(self) -> None:
        self._stall = asyncio.get_running_loop().call_later(STALL_SECONDS, self._transport.abort)
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        if self._stall:
            self._stall.cancel()
        self._inner.resume_writing()

    def data_received(self, data: bytes) -> None:
        self._start_timer()
        for start in range(0, len(data), _STEP_BYTES):
            if self._is_refused or self._transport.is_closing():
                return
            step = data[start : start + _STEP_BYTES]
            self._head_bytes += len(step)
            # uvicorn meets the same fault, and answers it.
            with suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):
                self._parser.feed_data(step)
            self._inner.data_received(step)
            if self._head_bytes > MAX_HEAD_BYTES:
                self._refuse()
        if self._head_bytes:
            self._start_timer()  # These bytes ended one request and began the next.

    def on_headers_complete(self) -> None:
        self._has_head = True

    def on_body(self, body: bytes) -> None:
        self._head_bytes -= len(body)

    def on_message_complete(self) -> None:
        self._head_bytes, self._has_head = 0, False
        self._stop_timer()

    def _refuse(self) -> None:
        self._is_refused = True
        if self._has_head:
            self._transport.close()  # The answer is the application's to write.
            return
        # The rest is read and dropped: closing on unread bytes would reset the connection and lose this.
        self._transport.write(_too_large())
        self._transport.write_eof()

    def _start_timer(self) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(
            ARRIVAL_SECONDS, self._transport.close
        )

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


def _too_large() -> bytes:
    """In every language, since the header that names one may be among those that were not read."""
    body = "".join(f"{_advice_in(code)}\n" for code, _name in settings.LANGUAGES).encode()
    head = (
        "HTTP/1.1 431 Request Header Fields Too Large\r\n"
        "Content-Type: text/plain; charset=utf-8\r\n"
        f"Content-Length: {len(body)}\r\n"
        "Connection: close\r\n\r\n"
    )
    return head.encode() + body


def _advice_in(language: str) -> str:
    with translation.override(language):
        return _(
            "The address and cookies are over %(limit)s kB. "
            "Go back and shorten what you typed, or clear this site’s cookies."
        ) % {"limit": MAX_HEAD_BYTES // 1024}

"""Bounds a connection. uvicorn would buffer headers of any size, and wait for a client for any time."""

import asyncio
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 32 * 1024
"""All that is not body: the address, the headers, and a chunked body's framing and trailers."""
ARRIVAL_SECONDS = 30
STALL_SECONDS = 60
"""For a reader who takes nothing, and so holds a download's thread."""

_STEP_BYTES = 1024


class BoundedConnection(HttpToolsProtocol):
    _head_bytes = 0
    _has_head = _is_refused = False
    _timer: asyncio.TimerHandle | None = None
    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        self._stall = self.loop.call_later(STALL_SECONDS, self.transport.abort)
        super().pause_writing()

    def resume_writing(self) -> None:
        if self._stall:
            self._stall.cancel()
        super().resume_writing()

    def data_received(self, data: bytes) -> None:
        self._start_timer()
        for start in range(0, len(data), _STEP_BYTES):
            if self._is_refused or self.transport.is_closing():
                return
            step = data[start : start + _STEP_BYTES]
            self._head_bytes += len(step)
            super().data_received(step)
            if self._head_bytes > MAX_HEAD_BYTES:
                self._refuse()
        if self._head_bytes:
            self._start_timer()  # These bytes ended one request and began the next.

    def on_headers_complete(self) -> None:
        self._has_head = True
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes, self._has_head = 0, False
        self._stop_timer()
        super().on_message_complete()

    def _refuse(self) -> None:
        self._is_refused = True
        if self._has_head or (self.cycle and not self.cycle.response_complete):
            self.transport.close()  # The answer is the application's to write.
            return
        # The rest is read and dropped: closing on unread bytes would reset the connection and lose this.
        self.transport.write(_too_large())
        self.transport.write_eof()

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(ARRIVAL_SECONDS, self.transport.close)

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

"""Reads each request's body before Django gets it, so that a slow upload holds none of its threads."""

from .protocol import Application, Message, Receive, Scope, Send


def read_bodies_first(inner: Application, *, limit_bytes: int) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await _read_body(receive, limit_bytes)
        except ConnectionAbortedError:
            return

        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await inner(_with_length(scope, len(body)), replay, send)

    return application


async def _read_body(receive: Receive, limit_bytes: int) -> bytes:
    """Stop just past the limit: Django then sees a body that is too long, and says so in its own page."""
    body = bytearray()
    while len(body) <= limit_bytes:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body[: limit_bytes + 1])


def _with_length(scope: Scope, length: int) -> Scope:
    # WSGI knows no chunked body: without a length Django would read nothing.
    kept = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
    return {**scope, "headers": [*kept, (b"content-length", str(length).encode())]}

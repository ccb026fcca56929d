"""A player over real HTTP, light enough that hundreds can share a machine with the server."""

import asyncio
import gzip
import json
import re
from contextlib import aclosing
from dataclasses import dataclass
from urllib.parse import urlencode


@dataclass
class Answer:
    status: int
    headers: dict
    text: str

    def find(self, pattern):
        match = re.search(pattern, self.text)
        return match and match[1]

    def field(self, name):
        return self.find(f'name="{name}" value="([^"]*)"')

    @property
    def moves(self):
        return {
            move
            for move, rest in re.findall(r'name="move" value="(\w+)"([^>]*)>', self.text)
            if "disabled" not in rest
        }

    @property
    def version(self):
        return int(self.find(r'data-version="(\d+)"'))


class Wire:
    """One browser's cookies, and a connection that it keeps open. It only ever calls loopback."""

    def __init__(self, port):
        self.port, self.cookies, self.connection = port, {}, None
        self.table = self.controls = None

    async def request(self, path, data=None, *, htmx=False, headers=None):
        self.connection = self.connection or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.connection
        try:
            writer.write(
                self._encode(path, data, {**({"HX-Request": "true"} if htmx else {}), **(headers or {})})
            )
            status, found = await self._read_head(reader)
            body = await _read_body(reader, found) if status != 204 else b""
        except BaseException:
            self.close()
            raise
        return Answer(
            status, found, (gzip.decompress(body) if "content-encoding" in found else body).decode()
        )

    def close(self):
        if self.connection:
            self.connection[1].close()
        self.connection = None

    def _encode(self, path, data, headers):
        body = urlencode(data or {}, doseq=True)
        lines = {
            "Host": f"127.0.0.1:{self.port}",
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body),
            **headers,
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
        return f"{'GET' if data is None else 'POST'} {path} HTTP/1.1\r\n{head}\r\n{body}".encode()

    async def _read_head(self, reader):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = [(name.lower(), value) for name, _, value in (line.partition(": ") for line in lines)]
        self.cookies.update(
            value.strip().split(";")[0].split("=", 1) for name, value in pairs if name == "set-cookie"
        )
        return int(first.split()[1]), dict(pairs)

    async def open_table(self, **choices):
        await self.request("/tables/new/")
        self.table = (await self.request("/tables/new/", choices)).headers["location"]
        return await self.look()

    async def join(self, table, name):
        self.table = table
        await self.look()
        return await self.move("sit", name=name)

    async def look(self):
        self.controls = await self.request(self.table)
        return self.controls

    async def refresh(self):
        """What the page does when it has missed a version."""
        return self._note(await self.request(f"{self.table}?version=0", htmx=True))

    def form(self, move, **fields):
        return {
            "move": move,
            "number": self.controls.field("number"),
            "step": self.controls.field("step"),
            **fields,
        }

    async def move(self, move, **fields):
        return self._note(await self.request(self.table, self.form(move, **fields), htmx=True))

    def _note(self, answer):
        if 'id="dock"' in answer.text:
            self.controls = answer
        return answer

    async def versions(self):
        async with aclosing(self.events()) as events:
            async for version in events:
                yield version

    async def events(self, query="", headers=None):
        """The table's stream, on a connection of its own: a number for a version, and a dict for a change."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(self._encode(f"{self.table}events/{query}", None, headers or {}))
            while (line := await reader.readline()) not in (b"", b"0\r\n"):
                if line.startswith(b"data: "):
                    yield json.loads(line[6:])
        finally:
            writer.close()


async def _read_body(reader, headers):
    if "content-length" in headers:
        return await reader.readexactly(int(headers["content-length"]))
    body = b""
    while size := int(await reader.readuntil(b"\r\n"), 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readexactly(2)
    return body


def run(coroutine, seconds=120):
    """Run it to its end, and fail rather than hang."""
    return asyncio.run(asyncio.wait_for(coroutine, seconds))

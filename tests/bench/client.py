"""A browser cut down to what the benchmark needs, since it shares the cores with the server."""

import asyncio
import re
import secrets
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from urllib3 import encode_multipart_formdata

HTMX = "HX-Request: true\r\n"
FORM = "application/x-www-form-urlencoded"
PATIENCE_SECONDS = 120
IDLE_SECONDS = 20  # The server closes a connection that has been idle for 30.


@dataclass(frozen=True)
class Reply:
    status: int
    head: str
    body: bytes
    seconds: float

    @property
    def text(self):
        return self.body.decode()

    def header(self, name):
        return _header(self.head, name)

    def expect(self, status, words=""):
        assert self.status == status and words.encode() in self.body, f"{self.head}\n{self.body[-3000:]}"
        return self


def _header(head, name):
    found = re.search(rf"\r\n{name}: ([^\r]*)", head)
    return found[1] if found else ""


class Browser:
    """One person, on one connection that is kept alive. A request waits for the reply to the one before."""

    def __init__(self, port, session=""):
        self.port, self.streams, self.token = port, None, secrets.token_hex(16)
        self.last_used, self.turn = 0, asyncio.Lock()
        self.cookies = f"csrftoken={self.token}" + (f"; sessionid={session}" if session else "")

    async def get(self, path, headers=""):
        return await self._send("GET", path, headers, b"")

    async def post(self, path, fields=(), headers=""):
        return await self._post(path, headers, FORM, urlencode(fields).encode())

    async def upload(self, path, name, content, **fields):
        body, kind = encode_multipart_formdata({**fields, "file": (name, content)})
        return await self._post(path, "", kind, body)

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def _post(self, path, headers, kind, body):
        headers += f"X-CSRFToken: {self.token}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n"
        return await self._send("POST", path, headers, body)

    async def _send(self, method, path, headers, body):
        start = time.perf_counter()
        async with self.turn, asyncio.timeout(PATIENCE_SECONDS):
            if self.streams is None or self.streams[0].at_eof() or start > self.last_used + IDLE_SECONDS:
                self.close()
                self.streams = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
            reader, writer = self.streams
            head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookies}\r\n{headers}\r\n"
            writer.write(head.encode() + body)
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            length = _header(head, "content-length")
            chunked = _header(head, "transfer-encoding")
            content = await (_chunks(reader) if chunked else reader.readexactly(int(length or 0)))
        self.last_used = time.perf_counter()
        return Reply(int(head[9:12]), head, content, self.last_used - start)


async def _chunks(reader):
    parts = []
    while size := int(await reader.readline(), 16):
        parts.append((await reader.readexactly(size + 2))[:-2])
    await reader.readline()
    return b"".join(parts)


async def in_parallel(clients, act, people):
    """Have everyone act, so many at a time, and return the seconds that it took."""
    waiting, start = iter(people), time.perf_counter()

    async def client():
        for person in waiting:
            await act(person)

    await asyncio.gather(*(client() for _ in range(clients)))
    return time.perf_counter() - start


async def spread_over(seconds, act, people):
    """Have people act at even intervals, whether or not the server keeps up.

    Returns each one's wait, counted from when they were due, or the error that they met.
    """
    start = time.perf_counter()

    async def one(due, person):
        await asyncio.sleep(due - time.perf_counter())
        await act(person)
        return time.perf_counter() - due

    acts = (one(start + seconds * at / len(people), person) for at, person in enumerate(people))
    return await asyncio.gather(*acts, return_exceptions=True)

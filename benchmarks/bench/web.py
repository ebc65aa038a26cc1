"""HTTP on loopback, at little cost to the load generator."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Answer(NamedTuple):
    status: int
    body: bytes
    head: bytes

    def header(self, name: str) -> str:
        found = re.search(rf"(?im)^{name}: ([^\r]*)", self.head.decode("latin-1"))
        return found[1] if found else ""


async def fetch(
    port: int, path: str, headers: Mapping[str, str] | None = None, body: bytes | None = None
) -> Answer:
    """Send a GET, or a POST if there is a body. It is HTTP/1.0, so the answer is never chunked."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(_request(port, path, "1.0", headers or {}, body))
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    return Answer(int(head[9:12] or 0), content, head)


class Connections:
    """Up to six connections that stay open, as a browser has them."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._idle: list[Connection] = []
        self._turns = asyncio.Semaphore(6)

    async def get(self, path: str, headers: Mapping[str, str]) -> Answer:
        request = _request(self.port, path, "1.1", headers, None)
        async with self._turns:
            while self._idle:
                # The server may have just closed it. A browser then asks again, too.
                with suppress(ConnectionError, asyncio.IncompleteReadError):
                    return await self._ask(self._idle.pop(), request)
            return await self._ask(await asyncio.open_connection("127.0.0.1", self.port), request)

    async def _ask(self, connection: Connection, request: bytes) -> Answer:
        reader, writer = connection
        try:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            size = int(Answer(0, b"", head).header("Content-Length"))
            answer = Answer(int(head[9:12]), await reader.readexactly(size), head)
        except BaseException:
            writer.close()
            raise
        self._idle.append(connection)
        return answer

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()


def _request(
    port: int, path: str, version: str, headers: Mapping[str, str], body: bytes | None
) -> bytes:
    sent = {"Host": f"127.0.0.1:{port}", "Content-Length": len(body or b""), **headers}
    lines = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
    method = "GET" if body is None else "POST"
    return f"{method} {path} HTTP/{version}\r\n{lines}\r\n".encode() + (body or b"")

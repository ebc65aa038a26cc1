"""One HTTP request on loopback, at little cost to the load generator."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    body: bytes


async def fetch(
    port: int, path: str, headers: Mapping[str, str] | None = None, body: bytes | None = None
) -> Answer:
    """GET, or POST if there is a body. HTTP/1.0, so that the answer is never chunked."""
    sent = {"Host": f"127.0.0.1:{port}", "Content-Length": len(body or b""), **(headers or {})}
    lines = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
    method = "GET" if body is None else "POST"
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(f"{method} {path} HTTP/1.0\r\n{lines}\r\n".encode() + (body or b""))
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    return Answer(int(head[9:12] or 0), content)

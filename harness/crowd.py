"""Phones that hold connections as Chromium does: six idle ones, and a socket or two."""

import json
import re
import socket
from base64 import b64encode
from functools import cached_property
from http.client import HTTPConnection

import httpx

from harness.client import Member
from harness.waiting import PATIENCE

IDLE_CONNECTIONS = 6


class QuietSocket:
    """Opens, reads the first frame, and then only holds its place. It needs no thread."""

    def __init__(self, port: int, path: str, session: str = "") -> None:
        self.raw = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.raw.sendall(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: sessionid={session}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {b64encode(bytes(16)).decode()}\r\n\r\n".encode()
        )
        with self.raw.makefile("rb") as answer:
            assert b" 101 " in answer.readline()
            while answer.readline().strip():
                pass
            kind, length = answer.read(2)
            payload = answer.read(int.from_bytes(answer.read(2)) if length == 126 else length)
        self.close_code = int.from_bytes(payload[:2]) if kind == 0x88 else None
        self.frame = None if self.close_code else json.loads(payload)

    def close(self) -> None:
        self.raw.close()


class Hall:
    """`with Hall(port) as hall:` closes everything that its phones opened."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._open: list[HTTPConnection | QuietSocket] = []

    def __enter__(self) -> "Hall":
        return self

    def __exit__(self, *exception: object) -> None:
        for each in self._open:
            each.close()

    @cached_property
    def _script(self) -> str:
        page = httpx.get(f"http://127.0.0.1:{self._port}/rules/", trust_env=False).text
        return str(re.findall(r'/static/[^"]+/site\.js', page)[0])

    def load_page(self) -> None:
        connections = [
            HTTPConnection("127.0.0.1", self._port, PATIENCE) for _ in range(IDLE_CONNECTIONS)
        ]
        self._open += connections
        for connection in connections:
            connection.request("GET", self._script)
        for connection in connections:
            answer = connection.getresponse()
            assert answer.status == 200 and answer.read()

    def socket(self, path: str, member: Member | None = None) -> QuietSocket:
        session = member.http.cookies["sessionid"] if member else ""
        self._open.append(opened := QuietSocket(self._port, path, session or ""))
        if opened.close_code:
            opened.close()
        return opened

"""Just enough of a WebSocket client. A library's would cost more than the servers under test."""

import asyncio
import base64
import os
from collections.abc import Mapping

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
_FINAL = 0x80

# Every socket reads into this, and copies out at once.
_SCRATCH = memoryview(bytearray(1 << 16))


class BrokenRun(Exception):
    """A server did not do what the benchmark checks, so its figures would mean nothing."""


def client_frame(payload: bytes, opcode: int = TEXT) -> bytes:
    size, mask = len(payload), os.urandom(4)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    masked = int.from_bytes(payload) ^ int.from_bytes((mask * (size // 4 + 1))[:size])
    return bytes([_FINAL | opcode]) + length + mask + masked.to_bytes(size)


class WebSocket(asyncio.BufferedProtocol):
    """A light client socket. Subclasses give `on_text`, and may raise BrokenRun from it."""

    transport: asyncio.Transport

    def __init__(self, path: str, headers: Mapping[str, str] | None = None) -> None:
        self.received_bytes = 0
        self.failure: BrokenRun | None = None
        self._path, self._headers = path, headers or {}
        self._unread = b""
        self._upgraded = self._closing = False

    def on_text(self, payload: bytes) -> None:
        raise NotImplementedError

    def on_failure(self, failure: BrokenRun) -> None:
        self.failure = self.failure or failure

    async def connect(self, port: int) -> None:
        loop = asyncio.get_running_loop()
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        headers = {
            "Host": f"127.0.0.1:{port}",
            "Origin": f"http://127.0.0.1:{port}",
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
            **self._headers,
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.transport.write(f"GET {self._path} HTTP/1.1\r\n{lines}\r\n".encode())

    def send(self, payload: bytes) -> None:
        self.transport.write(client_frame(payload))

    def close(self) -> None:
        if hasattr(self, "transport") and not self.transport.is_closing():
            self._closing = True
            self.transport.write(client_frame((1001).to_bytes(2), CLOSE))
            self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._closing:
            self.on_failure(BrokenRun(f"The server closed the socket {self._path}."))

    def get_buffer(self, sizehint: int) -> memoryview:
        return _SCRATCH

    def buffer_updated(self, nbytes: int) -> None:
        self.received_bytes += nbytes
        data = self._unread + _SCRATCH[:nbytes]
        try:
            self._unread = self._read_frames(data) if self._upgraded else self._read_upgrade(data)
        except BrokenRun as failure:
            self.on_failure(failure)

    def _read_upgrade(self, data: bytes) -> bytes:
        head, complete, rest = data.partition(b"\r\n\r\n")
        if not complete:
            return data
        if not head.startswith(b"HTTP/1.1 101"):
            raise BrokenRun(f"The socket {self._path} was refused: {head[:40]!r}")
        self._upgraded = True
        return self._read_frames(rest)

    def _read_frames(self, data: bytes) -> bytes:
        """Handle the whole frames in `data`, and give back the rest."""
        at, end = 0, len(data)
        while end - at >= 2:
            kind, size, start = data[at], data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            at = start + size
            if kind == _FINAL | TEXT:
                self.on_text(data[start:at])
            elif kind == _FINAL | PING:
                self.transport.write(client_frame(data[start:at], PONG))
            else:
                raise BrokenRun(f"{self._path} got the frame {kind:#x} {data[start:at][:40]!r}.")
        return data[at:]

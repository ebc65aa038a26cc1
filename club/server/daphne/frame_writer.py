"""Writes frames to one of Daphne's sockets, and drops a client that has stopped reading.

Daphne's own way takes each frame through a coroutine, Autobahn and two changes to the event
loop's selector. It also has no back-pressure, and applies the limit on incoming frames to
outgoing ones.
"""

import socket
import struct
from contextlib import suppress
from typing import Any

# Unsent bytes that one client may cost: in the operating system, and then in this process.
SYSTEM_BUFFER_BYTES = 64 * 1024
MAX_UNSENT_BYTES = 128 * 1024

_FINAL_TEXT = 0x81


class FrameWriter:
    """Sends one socket's frames. As its producer, it hears when Twisted has sent all it held."""

    __slots__ = ("_backlog", "_protocol", "_socket", "_transport")

    def __init__(self, protocol: Any) -> None:
        self._protocol, self._transport = protocol, protocol.transport
        self._socket: socket.socket = self._transport.getHandle()
        protocol.failByDrop = False  # Tell a client that breaks a limit why it is closed.
        self._transport.unregisterProducer()
        self._transport.registerProducer(self, streaming=False)
        # Bytes given to Twisted since it last held none. At first it holds the handshake's answer.
        self._backlog: int | None = 0
        with suppress(OSError):
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER_BYTES)

    def send(self, frame: bytes) -> None:
        if self._protocol.state != self._protocol.STATE_OPEN:
            return
        data = _header(len(frame)) + frame
        # Autobahn's pings may be overtaken, but not once Twisted has begun to send one.
        if self._backlog is None and not self._transport.dataBuffer:
            try:  # noqa: SIM105  (It runs for every viewer of every move.)
                data = data[self._socket.send(data) :]
            except OSError:
                pass  # Twisted tries again, and deals with a lost connection.
        elif (self._backlog or 0) > MAX_UNSENT_BYTES:
            self._protocol.dropConnection(abort=True)
            return
        if data:
            self._transport.write(data)
            self._backlog = (self._backlog or 0) + len(data)

    def resumeProducing(self) -> None:
        self._backlog = None
        if self._transport.disconnecting:
            self._transport.unregisterProducer()  # Twisted would wait for more from it.

    def stopProducing(self) -> None:
        pass


def _header(length: int) -> bytes:
    """The start of an unmasked text frame (RFC 6455, section 5.2)."""
    if length < 126:
        return struct.pack("!BB", _FINAL_TEXT, length)
    if length < 65536:
        return struct.pack("!BBH", _FINAL_TEXT, 126, length)
    return struct.pack("!BBQ", _FINAL_TEXT, 127, length)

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


class DaphneWire:
    __slots__ = ("_protocol", "_socket", "_transport")

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol
        self._transport = protocol.transport
        self._socket: socket.socket = protocol.transport.getHandle()
        protocol.failByDrop = False  # Tell a client that breaks a limit why it is closed.
        with suppress(OSError):
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER_BYTES)

    def send(self, frame: bytes) -> None:
        protocol, transport = self._protocol, self._transport
        if protocol.state != protocol.STATE_OPEN:
            return
        data = _header(len(frame)) + frame
        # Twisted has no public way to ask how much it has not yet sent.
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > MAX_UNSENT_BYTES:
            protocol.dropConnection(abort=True)
        elif unsent:
            transport.write(data)
        else:
            try:
                sent = self._socket.send(data)
            except OSError:
                sent = 0  # Twisted tries again, and deals with a connection that is lost.
            if sent < len(data):
                transport.write(data[sent:])


def _header(length: int) -> bytes:
    """The start of an unmasked text frame (RFC 6455, section 5.2)."""
    if length < 126:
        return struct.pack("!BB", _FINAL_TEXT, length)
    if length < 65536:
        return struct.pack("!BBH", _FINAL_TEXT, 126, length)
    return struct.pack("!BBQ", _FINAL_TEXT, 127, length)

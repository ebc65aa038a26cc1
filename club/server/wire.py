"""Writes frames to one of Daphne's sockets, and drops a client that has stopped reading."""

from typing import Any

# On top of what the operating system buffers.
MAX_UNSENT_BYTES = 256 * 1024


class DaphneWire:
    __slots__ = ("_protocol",)

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol

    def send(self, frame: bytes) -> None:
        protocol = self._protocol
        if protocol.state != protocol.STATE_OPEN:
            return
        transport = protocol.transport
        # Daphne has no back-pressure, and Twisted no public way to ask for this.
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > MAX_UNSENT_BYTES:
            protocol.dropConnection(abort=True)
        else:
            protocol.sendMessage(frame)

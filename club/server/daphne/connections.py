"""Lets connections in as there is room for them. Idle ones give way, and the others queue."""

import asyncio
import logging
import socket
import sys
import time
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from daphne.http_protocol import HTTPFactory

from club.server.daphne.http_limits import ARRIVAL_TIMEOUT, LimitedChannel
from club.server.web.capacity import capacity
from game.runtime.background import spawn

logger = logging.getLogger(__name__)

# Elsewhere the system keeps the queue. Windows refuses whoever finds 200 waiting in its own.
QUEUE = 4000 if sys.platform == "win32" else 1
# In seconds. A connection that has been silent for less may have a request on its way.
IDLE_AFTER = 2.0
LOOK_EVERY = 0.01


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    """Accepts connections itself, so that it never holds more than `capacity` allows."""

    def __init__(self, server: Any, listener: socket.socket) -> None:
        super().__init__(server)
        self._listener = listener
        self._queue: asyncio.Queue[socket.socket] = asyncio.Queue(QUEUE)
        self._most = capacity().connections
        self.transports: WeakSet[Any] = WeakSet()

    def open(self) -> None:
        self._listener.setblocking(False)
        spawn(self._accept())
        spawn(self._let_in())

    @property
    def is_busy(self) -> bool:
        """Whether connections should end with their answer, and so never stand idle."""
        return self._holds(self._most // 2)

    def buildProtocol(self, addr: Any) -> LimitedChannel:
        channel = LimitedChannel()
        channel.factory, channel.timeOut = self, ARRIVAL_TIMEOUT
        return channel

    def log(self, request: Any) -> None:
        """Keep no access log, so that Twisted need not format its lines."""

    async def _accept(self) -> None:
        while True:
            try:
                connection, _ = self._listener.accept()
            except BlockingIOError:
                await self._next_arrival()
            except ConnectionError:
                continue  # The peer gave up while it waited.
            except OSError as error:
                logger.warning("A connection could not be accepted: %s", error)
                await asyncio.sleep(1)
            else:
                await self._queue.put(connection)

    async def _next_arrival(self) -> None:
        # Not `sock_accept`, which raises if a connection arrives just as it is cancelled.
        loop, arrived = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._listener, arrived.set)
        try:
            await arrived.wait()
        finally:
            loop.remove_reader(self._listener)

    async def _let_in(self) -> None:
        while True:
            with await self._queue.get() as connection:
                while self._holds(self._most):
                    self._close_idle()
                    await asyncio.sleep(LOOK_EVERY)
                with suppress(OSError):  # The peer may have gone by now.
                    self.reactor.adoptStreamConnection(connection.fileno(), connection.family, self)

    def _holds(self, count: int) -> bool:
        if len(self.transports) >= count:
            self.transports -= {each for each in self.transports if not each.connected}
        return len(self.transports) >= count

    def _close_idle(self) -> None:
        long_ago = time.monotonic() - IDLE_AFTER
        for transport in list(self.transports):
            channel = transport.protocol  # A WebSocket has taken the channel's place here.
            if isinstance(channel, LimitedChannel) and channel.idle_since < long_ago:
                channel.loseConnection()

"""Daphne, set up for the club."""

import asyncio
import gc
import socket
import sys
import time
from typing import Any

from daphne.server import Server, twisted_loop
from twisted.internet.defer import Deferred
from twisted.logger import LogLevel, STDLibLogObserver, globalLogPublisher

from club.server.daphne.connections import LimitedFactory
from club.server.daphne.frame_writer import FrameWriter
from club.server.daphne.http_limits import ANSWER_TIMEOUT
from club.server.start.signals import stop
from club.server.web.asgi_messages import Application
from game.bots.pool import thinkers
from game.live.process import runtime
from game.runtime import wall_time
from game.runtime.background import repeat, spawn
from game.runtime.incoming import MAX_FRAME_BYTES
from game.runtime.sockets import WIRE

GRACE_SECONDS = 2
CHECK_TIMEOUTS_EVERY = 2
CHECKED_AT_ONCE = 40


class ClubDaphne(Server):  # type: ignore[misc]
    """Serves a socket that is listening already, until `stop` is asked for."""

    def __init__(self, application: Application, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["adopted in _begin"],  # Daphne insists on one.
            signal_handlers=False,
            http_timeout=ANSWER_TIMEOUT,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,  # The usual 5 s are too few on a starved laptop.
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=self._begin,
        )
        self.endpoints: list[str] = []
        self._listener = listener

    def run(self) -> None:
        # Importing it any earlier than daphne.server would install the wrong reactor.
        from twisted.internet import reactor

        # Twisted's timers would otherwise all fire, or all stall, when the clock is set.
        reactor.seconds = time.monotonic
        globalLogPublisher.addObserver(_log_if_critical)
        try:
            super().run()
        finally:
            self._listener.close()
            thinkers.close()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {WIRE: FrameWriter(protocol)}
            # Its result would be the protocol: a cycle, which keeps 10 kB until a full collection.
            protocol.is_closed.addCallback(lambda _: None)
        return super().create_application(protocol, scope)

    def timeout_checker(self) -> None:
        # Daphne's own checks and pings all connections in one go, while every table waits.
        repeat(self._check_timeouts, CHECK_TIMEOUTS_EVERY)

    async def _check_timeouts(self) -> None:
        for count, protocol in enumerate(list(self.connections), 1):
            if protocol in self.connections:
                if wall_time.is_ahead(getattr(protocol, "last_ping", 0)):
                    protocol.last_ping = 0
                protocol.check_timeouts()
            if count % CHECKED_AT_ONCE == 0:
                await asyncio.sleep(0.01)

    def kill_all_applications(self) -> Deferred[Any]:
        # Daphne's own fails on a connection that has no application, and waits without limit.
        return Deferred.fromFuture(twisted_loop.create_task(_end_other_tasks()))

    async def _stop_when_asked(self) -> None:
        while not stop.asked:  # noqa: ASYNC110  (A signal's handler must take no lock.)
            await asyncio.sleep(0.1)
        self.stop()

    def _begin(self) -> None:
        twisted_loop.call_soon(LimitedFactory(self, self._listener).open)
        twisted_loop.call_soon(runtime.start)
        twisted_loop.call_soon(spawn, self._stop_when_asked())
        # All tables wait for a full collection, so it should skip the objects that last for good.
        gc.freeze()
        # And it should be rare: the usual 10 gives one every two seconds while a room connects.
        gc.set_threshold(*gc.get_threshold()[:2], 40)
        # A move passes between threads several times, and each time waits this long behind a
        # thread that is rendering a page. Python's default is 5 ms, and Windows rounds down to 0.
        sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)


def _log_if_critical(event: dict[str, Any]) -> None:
    """Log Twisted's unhandled errors, which Daphne throws away with the rest of its log."""
    if event.get("log_level") is LogLevel.critical:
        STDLibLogObserver()(event)


async def _end_other_tasks() -> None:
    """Cancel tasks until none is left. Ending one can start another, as for a last message."""
    give_up_at = twisted_loop.time() + GRACE_SECONDS
    while twisted_loop.time() < give_up_at:
        if not (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            return
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=0.1)

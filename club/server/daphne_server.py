"""Daphne, set up for the club."""

import asyncio
from typing import Any

from daphne.server import Server

from club.server.asgi import application
from club.server.wire import DaphneWire
from game.live.incoming import MAX_FRAME_BYTES
from game.live.runtime import runtime
from game.live.sockets import WIRE


class ClubDaphne(Server):  # type: ignore[misc]
    def __init__(self, endpoints: list[str]) -> None:
        super().__init__(
            application,
            endpoints=endpoints,
            websocket_timeout=-1,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            ready_callable=lambda: asyncio.get_event_loop().call_soon(runtime.start),
        )

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            scope["extensions"] = {WIRE: DaphneWire(protocol)}
        return super().create_application(protocol, scope)

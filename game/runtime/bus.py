"""Messages between the club's processes, over the channel layer.

The layer may lose any message, so one only ever says where to look: it never holds a card.
Each process has a single subscription and sends in batches, off the path of a move.
"""

import asyncio
import itertools
import logging
import secrets
import time
from collections.abc import Callable
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

GROUP = "club"
LAYER_TIMEOUT = 2.0
SILENCE_MEANS_DOWN = 5.0

Handler = Callable[..., object]


class Bus:
    def __init__(self) -> None:
        self.process = secrets.token_hex(8)
        self._handlers: dict[str, Handler] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._outbox: list[list[Any]] = []
        self._has_mail = asyncio.Event()
        self._heard_at = time.monotonic()
        self._numbers = itertools.count(1)
        self._last_from: dict[str, int] = {}

    @property
    def layer_works(self) -> bool:
        """Whether messages arrive. A process hears its own, and sends one every few seconds."""
        return time.monotonic() - self._heard_at < SILENCE_MEANS_DOWN

    def publish(self, kind: str, *arguments: Any) -> None:
        """Tell every process, this one first. Safe on any thread, and outside a server."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._publish_on_loop, kind, arguments)
        elif not isinstance(get_channel_layer(), InMemoryChannelLayer):
            asyncio.run(self._send([[kind, *arguments]]))

    def tell_others(self, kind: str, *arguments: Any) -> None:
        """Tell the other processes only. Call it on the event loop."""
        self._outbox.append([kind, *arguments])
        self._has_mail.set()

    def attach(self, handlers: dict[str, Handler]) -> None:
        """Deliver on the running loop from now on; `listen` and `forward` must then be run."""
        self._handlers = handlers
        self._loop = asyncio.get_running_loop()

    async def listen(self) -> None:
        """Receive until the layer fails or falls silent. Run it again to subscribe anew."""
        layer: Any = get_channel_layer()
        channel, heard = None, False
        try:
            async with asyncio.timeout(LAYER_TIMEOUT):
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
            while True:
                async with asyncio.timeout(SILENCE_MEANS_DOWN):
                    letter = await layer.receive(channel)
                self._receive(letter)
                heard = True
        except Exception:
            if heard:
                logger.warning("Redis is not answering. Play goes on without it.")
        if channel:
            await _quietly(layer.group_discard(GROUP, channel))

    async def forward(self) -> None:
        """Wait for outgoing messages and send them as one."""
        await self._has_mail.wait()
        self._has_mail.clear()
        messages, self._outbox = self._outbox, []
        await self._send(messages)

    def _publish_on_loop(self, kind: str, arguments: tuple[Any, ...]) -> None:
        self.tell_others(kind, *arguments)
        self._deliver(kind, *arguments)

    def _receive(self, letter: dict[str, Any]) -> None:
        sender, number = letter["process"], letter["number"]
        if number != self._last_from.get(sender, 0) + 1:
            self._deliver("messages_lost")
        self._last_from[sender], self._heard_at = number, time.monotonic()
        if sender != self.process:
            for message in letter["messages"]:
                self._deliver(*message)

    def _deliver(self, kind: str, *arguments: Any) -> None:
        try:
            if handler := self._handlers.get(kind):
                handler(*arguments)
        except Exception:
            logger.exception("Could not handle the message %r.", kind)

    async def _send(self, messages: list[list[Any]]) -> None:
        layer: Any = get_channel_layer()
        # Numbered, so that a receiver notices a gap however short the outage was.
        sender = {"process": self.process, "number": next(self._numbers)}
        letter = {"type": "club.news", "messages": messages} | sender
        await _quietly(layer.group_send(GROUP, letter))


async def _quietly(layer_call: Any) -> None:
    """Ignore Redis's failures. Play goes on, and the heartbeats make up for what is lost."""
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await layer_call
    except Exception as error:
        logger.debug("The channel layer is not answering: %r", error)


bus = Bus()

"""What every socket has in common: who it is, its limits, and how frames reach it."""

import ipaddress
import time
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, Protocol

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseFailure
from django.utils import translation

from game.runtime import database
from game.runtime.background import spawn
from game.runtime.incoming import encode_frame, parse_frame, refused
from game.runtime.refused import Refused
from game.runtime.sign_ins import SignIn, still_valid
from game.runtime.topics import topics

SOCKETS_PER_PLAYER = 50
SOCKETS_PER_ADDRESS = 200
SOCKETS_FROM_THIS_MACHINE = 10_000  # The benchmark, or a proxy that was not named.
FRAMES_AT_ONCE = 100
FRAMES_A_SECOND = 20
MOST_TOPICS = 32
# In seconds. A page pings every two, unless the browser has slowed its timers or frozen it.
WAKE_PAGE_AFTER = 4.0
PAGE_ANSWERS_WITHIN = 5.0

SIGNED_OUT, NOT_FOUND, FROZEN, TOO_MANY, UNAVAILABLE = 4401, 4404, 4408, 4429, 4503

# The key in the scope's `extensions` under which the server may offer a Wire.
WIRE = "pepan.wire"


class Wire(Protocol):
    """A way to write to a socket at once, without a task for every frame."""

    def send(self, frame: bytes) -> None: ...


class ClubSocket(AsyncWebsocketConsumer):
    """A socket with a sign-in, limits and topics. A subclass's `handle` may raise refusals."""

    channel_layer_alias = "none"  # The process has one subscription for all: see the bus.
    scope: Any
    sign_in: SignIn | None = None
    _wire: Wire | None = None
    is_open = False
    allowance: float = FRAMES_AT_ONCE
    heard_at = 0.0
    _following: frozenset[str] = frozenset()
    _is_page = False
    _woken_at: float | None = None

    @property
    def plays(self) -> bool:
        return False

    async def opened(self) -> None:
        raise NotImplementedError

    def closed(self) -> None:
        raise NotImplementedError

    async def handle(self, frame: dict[str, Any]) -> None:
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()  # Channels calls no `disconnect` after a fault.

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own first visits a thread, to close old database connections. Without that,
        # about a quarter more moves are played in a second.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        await self.accept()
        self._identify()
        try:
            await (self.opened() if open_sockets.admit(self) else self.end(TOO_MANY))
        except DatabaseFailure:
            await self.end(UNAVAILABLE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        now = time.monotonic()
        earned = (now - self.heard_at) * FRAMES_A_SECOND
        self.allowance = min(FRAMES_AT_ONCE, self.allowance + earned) - 1
        self.heard_at, self._woken_at = now, None
        try:
            if self.allowance < -FRAMES_AT_ONCE:
                await self.end(TOO_MANY)
            elif self.allowance < 0:
                raise refused("too_fast")
            elif (frame := parse_frame(text_data))["type"] == "follow":
                self._follow(frame)
            else:
                await self.handle(frame)
        except Refused as refusal:
            self.reply({"type": "refused"} | self.reason_for(refusal))
        except DatabaseFailure:
            self.reply({"type": "refused"} | self.reason_for(refused("not_saved")))

    def push(self, frame: bytes) -> None:
        if self._wire:
            self._wire.send(frame)
        else:
            spawn(self.send(frame.decode()))

    def reply(self, frame: dict[str, Any]) -> None:
        self.push(encode_frame(frame))

    def reason_for(self, refusal: Refused) -> dict[str, str]:
        with translation.override(self.scope["language"]):
            return {"code": refusal.code, "message": str(refusal)}

    async def end(self, code: int) -> None:
        """Stop sending and obeying at once; the client may take its time to answer the close."""
        self._leave()
        await self.close(code)

    async def end_if_frozen(self) -> None:
        """Ask a silent page for a ping, and close its socket if none comes."""
        now = time.monotonic()
        if self._woken_at is not None:
            if now - self._woken_at > PAGE_ANSWERS_WITHIN:
                await self.end(FROZEN)
        elif self._is_page and now - self.heard_at > WAKE_PAGE_AFTER:
            self._woken_at = now
            self.reply({"type": "wake"})

    def _follow(self, frame: dict[str, Any]) -> None:
        """Set the topics of which the page is told. It fetches the changed regions itself."""
        names, since = frame.get("topics"), frame.get("since")
        if not (
            isinstance(names, list)
            and len(names) <= MOST_TOPICS
            and all(isinstance(name, str) for name in names)
            and isinstance(since, int | float)
        ):
            raise refused("bad_frame")
        self._is_page = "release" in frame
        if frame.get("release") and frame["release"] != settings.RELEASE:
            self.reply({"type": "outdated"})
        wanted = frozenset(names)
        topics.unfollow(self, self._following - wanted)
        topics.follow(self, wanted - self._following, since)
        self._following = wanted

    def _identify(self) -> None:
        self.is_open, self.heard_at = True, time.monotonic()
        self._wire = self.scope.get("extensions", {}).get(WIRE)
        self.address: str = (self.scope.get("client") or ["127.0.0.1"])[0]
        self.sign_in = self.scope["sign_in"]

    def _leave(self) -> None:
        self.is_open = False
        open_sockets.remove(self)
        topics.unfollow(self, self._following)
        self._following = frozenset()
        self.closed()


class OpenSockets:
    def __init__(self) -> None:
        self.changed = False  # Since the last presence report.
        self._all: set[ClubSocket] = set()
        self._by_address: Counter[str] = Counter()
        self._by_player: defaultdict[int, set[ClubSocket]] = defaultdict(set)

    def players(self) -> frozenset[int]:
        return frozenset(self._by_player)

    def of_player(self, player_id: int) -> Collection[Any]:
        return self._by_player.get(player_id, ())

    def admit(self, socket: ClubSocket) -> bool:
        if self._by_address[socket.address] >= _limit_for(socket.address):
            return False
        if socket.sign_in:
            if len(self.of_player(socket.sign_in.player_id)) >= SOCKETS_PER_PLAYER:
                return False
            self._by_player[socket.sign_in.player_id].add(socket)
        self._by_address[socket.address] += 1
        self._all.add(socket)
        self.changed = True
        return True

    def remove(self, socket: ClubSocket) -> None:
        if socket in self._all:
            self._all.remove(socket)
            self._by_address[socket.address] -= 1
            if not self._by_address[socket.address]:
                del self._by_address[socket.address]
            if socket.sign_in:
                self._by_player[socket.sign_in.player_id].remove(socket)
                if not self._by_player[socket.sign_in.player_id]:
                    del self._by_player[socket.sign_in.player_id]
            self.changed = True

    async def end_frozen_pages(self) -> None:
        """Close the sockets of locked phones, which would look online for a minute or more."""
        for socket in list(self._all):
            await socket.end_if_frozen()

    async def end_signed_out(self, player_id: int | None = None) -> None:
        """Close the sockets, of one player or of all, whose sign-in no longer holds."""
        if player_id is not None and player_id not in self._by_player:
            return
        checked = {
            socket: socket.sign_in
            for socket in self._all
            if socket.sign_in and player_id in (None, socket.sign_in.player_id)
        }
        valid = await database.reading.run(still_valid, set(checked.values()))
        for socket, sign_in in checked.items():
            if sign_in not in valid:
                await socket.end(SIGNED_OUT)


def _limit_for(address: str) -> int:
    try:
        local = ipaddress.ip_address(address).is_loopback
    except ValueError:
        local = False
    return SOCKETS_FROM_THIS_MACHINE if local else SOCKETS_PER_ADDRESS


open_sockets = OpenSockets()

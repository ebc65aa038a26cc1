"""A player or spectator on a bad connection, with clumsy fingers."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.soak.evidence import Evidence, Frame
from benchmarks.soak.findings import Findings
from benchmarks.stage import Account
from harness.client import baseline_choice

# In seconds.
LONGEST_THOUGHT = 0.08
PING_AFTER = 1.0
RECONNECT_AFTER = (0.05, 0.6)
# The chance, at each state or move.
DROP = 0.01
SEND_TWICE = 0.1
SEND_TWO_MOVES = 0.03
ASK_WHY = 0.05
ODD_MOVE = 0.1
RESIGN = 0.003


class Phone:
    def __init__(
        self,
        evidence: Evidence,
        findings: Findings,
        rng: random.Random,
        ports: Sequence[int],
        seat: int | None = None,
        account: Account | None = None,
    ) -> None:
        self.seat = seat
        self.state: Frame = {}
        self.walks_off_at: int | None = None  # The version at which it leaves for good.
        self._evidence, self._counts, self._rng = evidence, findings.counts, rng
        self._ports = list(ports)  # The one that it prefers comes first.
        self._headers = account.headers if account else {}

    async def follow(self) -> None:
        """Come back again and again, until it has seen the match end."""
        while not self._done():
            url = f"ws://127.0.0.1:{self._ports[0]}/ws/matches/{self._evidence.match_id}/"
            try:
                socket = await connect(url, additional_headers=self._headers, proxy=None)
            except (OSError, WebSocketException):
                self._ports.append(self._ports.pop(0))
            else:
                try:
                    with suppress(OSError, WebSocketException):
                        await self._listen(socket)
                finally:
                    socket.transport.abort()
            if not self._done():
                await asyncio.sleep(self._rng.uniform(*RECONNECT_AFTER))

    def _done(self) -> bool:
        if not self.state:
            return False
        gone = self.walks_off_at is not None and self.state["version"] >= self.walks_off_at
        return bool(gone or self.state["status"] != "live")

    async def _listen(self, socket: ClientConnection) -> None:
        while not self._done():
            try:
                async with asyncio.timeout(PING_AFTER):
                    frame = msgspec.json.decode(await socket.recv())
            except TimeoutError:
                await _send(socket, type="ping", version=self.state.get("version"))
                continue
            if frame["type"] == "state":
                self.state = frame
            self._evidence.note_frame(self.seat, frame, self.state.get("version", 0))
            self._counts["Frames searched for cards"] += 1
            if frame["type"] == "refused":
                self._counts[f"Refusals: {frame['code']}"] += 1
            if self.seat is not None and "players" in frame and frame["players"][self.seat]["away"]:
                await _send(socket, type="back")
            # A `pong` on its turn means that the move came to nothing, so it tries again.
            if frame["type"] in ("state", "pong"):
                if self.state.get("legal") and not self._done():
                    await self._move(socket)
                if self._chance(DROP):
                    self._counts["Sockets dropped"] += 1
                    return

    async def _move(self, socket: ClientConnection) -> None:
        assert self.seat is not None
        state, rng = self.state, self._rng
        await asyncio.sleep(rng.uniform(0, LONGEST_THOUGHT))
        if len(state["hand"]) > 1 and self._chance(ASK_WHY):
            cards = " ".join(rng.sample(state["hand"], 2))
            await _send(socket, type="explain", move=f"beat {cards}")
        moves = [rng.choice(state["legal"]) if self._chance(ODD_MOVE) else baseline_choice(state)]
        if self._chance(RESIGN):
            moves = ["resign"]
        if self._chance(SEND_TWICE):
            moves *= 2
        elif self._chance(SEND_TWO_MOVES):
            moves.append(rng.choice(state["legal"]))
        for move in moves:
            self._evidence.note_sent(self.seat, move, state["version"])
            await _send(socket, type="move", move=move, version=state["version"])
        self._counts["Moves sent twice"] += len(moves) - 1

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability


async def wait_for_call(
    ports: Sequence[int], account: Account, rng: random.Random, after: int
) -> int:
    """The player's next match that is later than `after`, as a waiting page hears of it."""
    while True:
        url = f"ws://127.0.0.1:{rng.choice(ports)}/ws/site/"
        with suppress(OSError, WebSocketException):
            async with connect(url, additional_headers=account.headers, proxy=None) as socket:
                async for message in socket:
                    frame = msgspec.json.decode(message)
                    if frame["type"] == "next" and frame["match"] > after:
                        return int(frame["match"])
        await asyncio.sleep(rng.uniform(*RECONNECT_AFTER))


async def _send(socket: ClientConnection, **frame: object) -> None:
    await socket.send(msgspec.json.encode(frame), text=True)

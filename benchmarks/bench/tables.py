"""Plays one script at one table and times each move. The same code drives every server."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence

from benchmarks.bench.scripts import Script
from benchmarks.bench.websocket import BrokenRun, WebSocket, client_frame
from game.engine import Move


class Viewer(WebSocket):
    """A player's or spectator's socket. Subclasses speak one server's protocol."""

    table: "ScriptedTable"

    def __init__(self, seat: int | None, path: str, headers: Mapping[str, str]) -> None:
        super().__init__(path, headers)
        self.seat = seat
        self.version = -1
        self.latest = b""
        self.seated: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def move_payload(self, move: Move, version: int) -> bytes:
        raise NotImplementedError

    def hand_and_places(self) -> tuple[list[str], list[int | None]]:
        """What the latest state says."""
        raise NotImplementedError

    def saw(self, version: int, payload: bytes) -> None:
        if version == self.version:
            return
        if version != self.version + 1:
            raise BrokenRun(f"A viewer went from move {self.version} to move {version}.")
        self.version, self.latest = version, payload
        if version:
            self.table.delivered()

    def sit_down(self) -> None:
        if not self.seated.done():
            self.seated.set_result(None)

    def on_failure(self, failure: BrokenRun) -> None:
        super().on_failure(failure)
        waiting = self.table.stretch if self.seated.done() else self.seated
        if waiting and not waiting.done():
            waiting.set_exception(failure)


class ScriptedTable:
    """A table that plays a script, each move once the last viewer has the one before."""

    def __init__(self, script: Script, viewers: Sequence[Viewer]) -> None:
        self.script, self.viewers = script, viewers
        self.played = 0
        self.stretch: asyncio.Future[list[float]] | None = None
        self._moves = []
        for version, event in enumerate(script.end.history):
            mover = viewers[event.seat]
            self._moves.append((mover, client_frame(mover.move_payload(event.move, version))))
        for viewer in viewers:
            viewer.table = self

    async def play(
        self, until: int | None = None, think: Callable[[], float] | None = None
    ) -> list[float]:
        """Play on, to the end by default. Gives each move's seconds until its last viewer."""
        self._until = len(self.script) if until is None else until
        self._think = think
        self._latencies: list[float] = []
        self.stretch = asyncio.get_running_loop().create_future()
        for viewer in self.viewers:
            if viewer.failure:
                raise viewer.failure
        self._go_on()
        return await self.stretch

    def delivered(self) -> None:
        self._missing -= 1
        if not self._missing:
            self._latencies.append(time.perf_counter() - self._sent_at)
            self.played += 1
            self._go_on()

    def check_ending(self) -> None:
        """Check that every viewer had every move, and sees what our engine says."""
        end = self.script.end
        for viewer in self.viewers:
            hand, places = viewer.hand_and_places()
            own = () if viewer.seat is None else end.hands[viewer.seat]
            if (viewer.version, {*hand}, places) != (len(self.script), {*own}, [*end.places]):
                raise BrokenRun(f"Seat {viewer.seat} saw another ending: {viewer.latest!r}")

    def _go_on(self) -> None:
        if not self.stretch or self.stretch.done():
            return
        if self.played == self._until:
            self.stretch.set_result(self._latencies)
        elif self._think:
            asyncio.get_running_loop().call_later(self._think(), self._send)
        else:
            self._send()

    def _send(self) -> None:
        mover, frame = self._moves[self.played]
        self._missing = len(self.viewers)
        self._sent_at = time.perf_counter()
        mover.transport.write(frame)

"""The socket of one match. It checks a frame's shape and hands it to the room."""

import asyncio
import time
from typing import Any

from django.utils.functional import lazy

from game.engine import Action, IllegalMove, parse_move
from game.live import clocks, frames
from game.live.room import Room
from game.live.rooms import rooms
from game.matches import timekeeping
from game.models import Match, Move
from game.runtime import database
from game.runtime.background import spawn
from game.runtime.bus import bus
from game.runtime.incoming import number_of, refused, text_of
from game.runtime.refused import Refused
from game.runtime.sockets import NOT_FOUND, ClubSocket, open_sockets
from game.wording import refusal_message

PHRASES = ("hello", "good_luck", "well_played", "oops", "thanks", "good_game")
PHRASE_GAP = 3.0


class MatchConsumer(ClubSocket):
    room: Room
    seat: int | None = None
    _arriving: asyncio.Task[None] | None = None

    def __init__(self, match_id: int) -> None:
        super().__init__()
        self._match_id = match_id

    @property
    def plays(self) -> bool:
        return self.seat is not None and not self.room.progress.over

    async def opened(self) -> None:
        try:
            self.room = await rooms.get(self._match_id)
        except Match.DoesNotExist:
            await self.end(NOT_FOUND)
            return
        if not open_sockets.holds(self):
            return
        self.seat = self.room.seat_of(self.sign_in.player_id if self.sign_in else None)
        self.room.viewers.add(self)
        open_sockets.changed = True
        self.room.send_state(self)
        self._note_arrival()

    def closed(self) -> None:
        if hasattr(self, "room"):
            self.room.viewers.discard(self)

    async def handle(self, frame: dict[str, Any]) -> None:
        self._note_arrival()  # Again, in case the database could not be written before.
        match frame["type"]:
            case "move":
                try:
                    await self._move(frame)
                except IllegalMove as illegal:
                    raise _as_refusal(illegal) from None
            case "ping":
                self._ping(frame)
            case "explain":
                self._explain(text_of(frame, "move"))
            case "back":
                await self._take_seat_back(self._own_seat())
            case "phrase":
                self._say(text_of(frame, "phrase"))
            case _:
                raise refused("bad_frame")

    def _own_seat(self) -> int:
        if self.seat is None:
            raise refused("spectator")
        return self.seat

    async def _move(self, frame: dict[str, Any]) -> None:
        seat, text = self._own_seat(), text_of(frame, "move")
        resigning = text.strip().lower() == Action.RESIGN
        version = self.room.version if resigning else number_of(frame, "version")
        if version < self.room.version:
            raise refused("stale")
        move = parse_move(text)
        if move.seat is not None:
            raise IllegalMove("bad_move")  # Only Records name the seat that resigns.
        await self.room.play(seat, move, version, Move.By.PERSON)
        self.allowance += 1  # Turns limit accepted moves already.
        if self.room.facts.seats[seat].away_since:
            spawn(self._take_seat_back(seat))

    def _note_arrival(self) -> None:
        room, seat = self.room, self.seat
        if seat is None or room.facts.seats[seat].opened or room.progress.state.places[seat]:
            return
        if not room.progress.over and (self._arriving is None or self._arriving.done()):
            # In the background: a locked database must not keep the player from their hand.
            self._arriving = spawn(self._mark_opened(seat))

    async def _mark_opened(self, seat: int) -> None:
        await database.timekeeping.run(timekeeping.mark_opened, self.room.match_id, seat)

    async def _take_seat_back(self, seat: int) -> None:
        room = self.room
        if room.facts.seats[seat].away_since and not room.progress.over:
            on_turn = room.progress.state.turn == seat
            restart_clock = on_turn or clocks.hold(room.facts, room.progress) is not None
            await database.timekeeping.run(
                timekeeping.mark_back, room.match_id, seat, restart_clock
            )

    def _ping(self, frame: dict[str, Any]) -> None:
        pong = frames.clock_keys(self.room.facts, self.room.progress)
        if any(frame.get(key) not in (None, pong[key]) for key in ("version", "revision")):
            self.room.send_state(self)
        else:
            self.reply({"type": "pong"} | pong)

    def _explain(self, text: str) -> None:
        reason: dict[str, Any] = {"code": None, "message": None}
        try:
            self.room.try_move(self._own_seat(), parse_move(text))
        except IllegalMove as illegal:
            reason = self.reason_for(_as_refusal(illegal))
        self.reply({"type": "explanation", "move": text} | reason)

    def _say(self, phrase: str) -> None:
        seat, now = self._own_seat(), time.monotonic()
        if phrase not in PHRASES:
            raise refused("bad_frame")
        if now - self.room.phrase_at.get(seat, -PHRASE_GAP) < PHRASE_GAP:
            raise refused("too_fast")
        self.room.phrase_at[seat] = now
        bus.publish("phrase", self.room.match_id, seat, phrase)


def _as_refusal(illegal: IllegalMove) -> Refused:
    return Refused(
        illegal.code, lazy(refusal_message, str)(illegal.code, illegal.card, illegal.top)
    )

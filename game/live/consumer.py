"""A page's one socket. It is at one match at a time, or at none, and hands frames to that room."""

import time
from typing import Any

from django.utils.functional import lazy

from game.engine import Action, IllegalMove, parse_move
from game.live import clocks, frames, next_match
from game.live.arrivals import arrivals
from game.live.room import Room
from game.live.rooms import rooms
from game.matches import timekeeping
from game.matches.announcement import Announcement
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


class PageConsumer(ClubSocket):
    room: Room | None = None
    seat: int | None = None
    _latest_to_play = _latest_to_watch = 0

    def __init__(self, match_id: int | None) -> None:
        super().__init__()
        self._first_match = match_id

    @property
    def plays(self) -> bool:
        return self.room is not None and self.room.is_playing(self.seat)

    async def opened(self) -> None:
        if self._first_match is None:
            self.reply({"type": "pong"})
        elif not await self._enter(self._first_match):
            await self.end(NOT_FOUND)
            return
        if self.sign_in and not self.plays:
            await next_match.look_up([self.sign_in.player_id])

    def closed(self) -> None:
        if self.room:
            self.room.viewers.discard(self)

    def tell_next(
        self, match_id: int, announcement: Announcement, *, plays: bool, opened: bool = False
    ) -> None:
        """Send `next`, once for each match. Ids only rise, so a late answer cannot lead back."""
        latest = max(self._latest_to_play, 0 if plays else self._latest_to_watch)
        if match_id > latest and not (self.room and self.room.match_id == match_id):
            keys = {
                "match": match_id,
                "plays": plays,
                "opened": opened,
                "after": announcement.after,
            }
            heading = (announcement.headings or {}).get(self.scope["language"])
            self.reply({"type": "next", "heading": heading} | keys)
        if plays:
            self._latest_to_play = max(match_id, latest)
        else:
            self._latest_to_watch = max(match_id, self._latest_to_watch)

    async def handle(self, frame: dict[str, Any]) -> None:
        if frame["type"] == "open":
            if not await self._enter(number_of(frame, "match")):
                raise refused("no_such_match")
        elif self.room:
            self._note_arrival()  # Again, in case the database could not be written before.
            await self._handle_at(self.room, frame)
        elif frame["type"] == "ping":
            self.reply({"type": "pong"})
        else:
            raise refused("bad_frame")

    async def _handle_at(self, room: Room, frame: dict[str, Any]) -> None:
        match frame["type"]:
            case "move":
                try:
                    await self._move(room, frame)
                except IllegalMove as illegal:
                    raise _as_refusal(illegal) from None
            case "ping":
                self._ping(room, frame)
            case "explain":
                self._explain(room, text_of(frame, "move"))
            case "back":
                await _take_seat_back(room, self._own_seat())
            case "phrase":
                self._say(room, text_of(frame, "phrase"))
            case _:
                raise refused("bad_frame")

    async def _enter(self, match_id: int) -> bool:
        try:
            room = await rooms.get(match_id)
        except Match.DoesNotExist:
            return False
        if self.is_open:
            self.closed()
            self.room, self._latest_to_watch = room, 0
            self.seat = room.seat_of(self.sign_in.player_id if self.sign_in else None)
            room.viewers.add(self)
            open_sockets.changed = True
            room.send_state(self)
            self._note_arrival()
        return True

    def _note_arrival(self) -> None:
        room, seat = self.room, self.seat
        if room and seat is not None and self.plays and not room.info.seats[seat].opened:
            arrivals.note(room.match_id, seat)

    def _own_seat(self) -> int:
        if self.seat is None:
            raise refused("spectator")
        return self.seat

    async def _move(self, room: Room, frame: dict[str, Any]) -> None:
        seat, text = self._own_seat(), text_of(frame, "move")
        resigning = text.strip().lower() == Action.RESIGN
        version = room.version if resigning else number_of(frame, "version")
        if version < room.version:
            raise refused("stale")
        move = parse_move(text)
        if move.seat is not None:
            raise IllegalMove("bad_move")  # Only Records name the seat that resigns.
        if resigning and not all(each.opened for each in room.info.seats):
            await arrivals.store_now(room.match_id)  # Whether the match is rated depends on them.
        await room.play(seat, move, version, Move.By.PERSON)
        self.allowance += 1  # Turns limit accepted moves already.
        if room.info.seats[seat].away_since:
            spawn(_take_seat_back(room, seat))

    def _ping(self, room: Room, frame: dict[str, Any]) -> None:
        pong = frames.clock_keys(room.info, room.progress)
        if any(frame.get(key) not in (None, pong[key]) for key in ("version", "revision")):
            room.send_state(self)
        else:
            self.reply({"type": "pong"} | pong)

    def _explain(self, room: Room, text: str) -> None:
        reason: dict[str, Any] = {"code": None, "message": None}
        try:
            room.try_move(self._own_seat(), parse_move(text))
        except IllegalMove as illegal:
            reason = self.reason_for(_as_refusal(illegal))
        self.reply({"type": "explanation", "move": text} | reason)

    def _say(self, room: Room, phrase: str) -> None:
        seat, now = self._own_seat(), time.monotonic()
        if phrase not in PHRASES:
            raise refused("bad_frame")
        if now - room.phrase_at.get(seat, -PHRASE_GAP) < PHRASE_GAP:
            raise refused("too_fast")
        room.phrase_at[seat] = now
        bus.publish("phrase", room.match_id, seat, phrase)


async def _take_seat_back(room: Room, seat: int) -> None:
    if room.info.seats[seat].away_since and not room.progress.over:
        on_turn = room.progress.state.turn == seat
        restart_clock = on_turn or clocks.hold(room.info, room.progress) is not None
        await database.timekeeping.run(timekeeping.mark_back, room.match_id, seat, restart_clock)


def _as_refusal(illegal: IllegalMove) -> Refused:
    message = lazy(refusal_message, str)(illegal.code, illegal.card, illegal.top)
    return Refused(illegal.code, message)

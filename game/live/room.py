"""One match in one process: its State in memory, its sockets, and the one door for moves."""

import asyncio
import logging
import time
from dataclasses import replace
from functools import cached_property
from typing import Any, Protocol

from django.db import Error as DatabaseFailure

from game.engine import Action, IllegalMove, Move, State, View, play, view_of
from game.live import frames
from game.live.clocks import Duty, next_duty
from game.live.state_frames import StateFrames
from game.live.writer import writer
from game.matches.info import MatchInfo, read_match
from game.matches.progress import Progress, moves_after
from game.matches.storing import NewMove
from game.runtime import database
from game.runtime.bus import bus
from game.runtime.incoming import encode_frame, refused
from game.runtime.presence import Audience, presence
from game.runtime.topics import topics

logger = logging.getLogger(__name__)


class Viewer(Protocol):
    seat: int | None

    def push(self, frame: bytes) -> None:
        """Send without waiting."""


class Room:
    def __init__(self, match_id: int, info: MatchInfo, progress: Progress) -> None:
        self.match_id = match_id
        self.info = info
        self.progress = progress
        self.viewers: set[Viewer] = set()
        self.audience = presence.audience(match_id)
        self._offline_since = dict.fromkeys(range(len(info.seats)), time.time())
        self.phrase_at: dict[int, float] = {}
        self._states = StateFrames()
        self._changing = asyncio.Lock()

    @property
    def version(self) -> int:
        return self.progress.version

    def seat_of(self, player_id: int | None) -> int | None:
        player_ids = [seat.player_id for seat in self.info.seats]
        return player_ids.index(player_id) if player_id and player_id in player_ids else None

    def is_playing(self, seat: int | None) -> bool:
        return seat is not None and not (self.progress.over or self.progress.state.places[seat])

    @cached_property
    def duty(self) -> Duty | None:
        """What the timekeeper must do next here. It asks ten times a second, hence the cache."""
        if (turn := self.progress.state.turn) is None:
            return None
        offline_since = None if turn in self.audience.seats else self._offline_since[turn]
        return next_duty(self.info, self.progress, offline_since)

    def view(self, seat: int | None) -> View:
        view = view_of(self.progress.state, seat)
        return replace(view, legal=()) if self.progress.aborted else view

    def try_move(self, seat: int, move: Move) -> State:
        """The State that the move would lead to, or IllegalMove."""
        if self.progress.aborted:
            raise IllegalMove("match_over")
        return play(self.progress.state, move, seat)

    async def play(self, seat: int, move: Move, version: int, by: str) -> None:
        """Store the move, and only then show it. Raises Refused or IllegalMove."""
        async with self._changing:
            if version > self.version:
                await self._read()
            while version == self.version or move.action is Action.RESIGN:
                after = self.try_move(seat, move)
                stored = NewMove.leading_to(after, self.match_id, self.progress, by)
                if await self._store(stored):
                    at = stored.at.timestamp()
                    self._adopt(self.info, self.progress.advanced(after, by, at))
                    if presence.has_other_processes:
                        bus.tell_others("match", self.match_id, self.version, self.info.revision)
                    return
                await self._read()
        raise refused("stale")

    async def catch_up(self, version: int | None = None, revision: int = 0) -> None:
        """Read what others have stored. With numbers, only if this room is behind them."""
        async with self._changing:
            if version is None or revision > self.info.revision:
                await self._read()
            elif version > self.version:
                moves = await database.reading.run(moves_after, self.match_id, self.version)
                progress = self.progress.after(moves)
                if progress.aborted:
                    await self._read()
                else:
                    self._adopt(self.info, progress)

    def set_audience(self, audience: Audience) -> None:
        if audience != self.audience:
            self._offline_since.update(dict.fromkeys(self.audience.seats, time.time()))
            self.audience = audience
            self._forget_duty()
            self._send_status()

    def local_audience(self) -> Audience:
        seats = [viewer.seat for viewer in self.viewers]
        return Audience(frozenset(seat for seat in seats if seat is not None), seats.count(None))

    def send_state(self, viewer: Viewer) -> None:
        self._send_states({viewer})

    def send_to_all(self, frame: dict[str, Any]) -> None:
        encoded = encode_frame(frame)
        for viewer in tuple(self.viewers):
            viewer.push(encoded)

    async def _store(self, move: NewMove) -> bool:
        try:
            return await writer.store(move)
        except DatabaseFailure as error:
            logger.warning("A move in match %s was not saved: %s", self.match_id, error)
        except Exception:
            logger.exception("A move in match %s was not saved.", self.match_id)
        raise refused("not_saved")

    async def _read(self) -> None:
        self._adopt(*await database.reading.run(read_match, self.match_id, self.progress))

    def _adopt(self, info: MatchInfo, progress: Progress) -> None:
        moved, before = progress.version != self.version, self.info
        self.info, self.progress = info, progress
        if info.clock_from != before.clock_from:
            # No wait counts from before that anyway, and the clock may have been put back.
            self._offline_since = dict.fromkeys(self._offline_since, info.clock_from)
        self._forget_duty()
        if moved:
            self._send_states(self.viewers)
            topics.touch("moves")
        elif info != before:
            self._send_status()

    def _forget_duty(self) -> None:
        vars(self).pop("duty", None)

    def _status_keys(self) -> dict[str, Any]:
        clock = frames.clock_keys(self.info, self.progress)
        return clock | frames.people_keys(self.info, self.audience)

    def _send_status(self) -> None:
        if self.viewers:
            self.send_to_all({"type": "status"} | self._status_keys())

    def _send_states(self, viewers: set[Viewer]) -> None:
        if not viewers:
            return
        public = self.view(None)
        keys = (
            {"type": "state", "match": self.match_id}
            | self._status_keys()
            | frames.table_keys(public, known_cards=self.info.known_cards)
            | frames.outcome_keys(self.info, self.progress)
        )
        self._states.update(keys, public, self.progress.authors)
        for viewer in tuple(viewers):
            viewer.push(self._states.frame_for(viewer.seat, self.view))

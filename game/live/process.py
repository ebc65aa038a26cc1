"""Starts the background work of a server process, and routes the bus's messages."""

import asyncio
import time
from typing import Any

from game.live import next_match
from game.live.keeper import keeper
from game.live.rooms import rooms
from game.runtime.background import repeat, spawn
from game.runtime.bus import bus
from game.runtime.presence import Report, presence
from game.runtime.sockets import open_sockets
from game.runtime.topics import topics
from game.runtime.waits import scaled

# In seconds.
TICK = 0.1
HEARTBEAT = 2.0
SIGN_IN_CHECK = 10.0
# Housekeeping competes with moves for the interpreter, so it rests even when it is wanted.
HOUSEKEEPING_REST = 2.0


class Runtime:
    def __init__(self) -> None:
        self._started = False
        self._own = Report(frozenset(), {})
        self._reported_at = 0.0
        self._heard_presence = False

    def start(self) -> None:
        """Start the background work, on the event loop. Later calls do nothing."""
        if self._started:
            return
        self._started = True
        bus.attach(
            {
                "match": rooms.hear_of_change,
                "all_matches": lambda: spawn(rooms.compare_with_database()),
                "dealt": next_match.hear_of_deal,
                "phrase": _say,
                "topics": lambda names: topics.touch(*names),
                "sign_in": lambda player_id: spawn(open_sockets.end_signed_out(player_id)),
                "housekeeping": keeper.hasten_housekeeping,
                "presence": self._hear_presence,
                "messages_lost": topics.touch_all,
            }
        )
        repeat(bus.listen, 0.5)
        repeat(bus.forward, 0.002)
        repeat(keeper.beat, HEARTBEAT)
        repeat(keeper.keep_house, scaled(HOUSEKEEPING_REST))
        repeat(lambda: next_match.look_up(open_sockets.players()), HEARTBEAT)
        repeat(next_match.lead_spectators_on, HEARTBEAT)
        repeat(open_sockets.end_frozen_pages, HEARTBEAT)
        repeat(self._tick, TICK)
        repeat(self._tidy, SIGN_IN_CHECK)

    async def _tick(self) -> None:
        self._share_presence()
        topics.flush()
        keeper.start_duties()

    async def _tidy(self) -> None:
        topics.forget_old()
        await open_sockets.end_signed_out()

    def _hear_presence(self, process: str, *report: Any) -> None:
        if not presence.knows(process):
            self._reported_at = 0.0  # Introduce this process to the newcomer at once.
        presence.hear(process, *report)
        self._heard_presence = True

    def _share_presence(self) -> None:
        now = asyncio.get_running_loop().time()
        report_due = open_sockets.changed or now - self._reported_at > HEARTBEAT
        if open_sockets.changed:
            open_sockets.changed = False
            watched = {key: r.local_audience() for key, r in rooms.open.items() if r.viewers}
            self._own = Report(open_sockets.players(), watched)
        if report_due:
            self._reported_at = now
            bus.tell_others("presence", bus.process, *self._own.to_message())
        if report_due or self._heard_presence:
            self._heard_presence = False
            topics.touch(*presence.merge(self._own))
            for match_id, room in rooms.open.items():
                room.set_audience(presence.audience(match_id))


def _say(match_id: int, seat: int, phrase: str) -> None:
    if room := rooms.open.get(match_id):
        room.phrase_at[seat] = time.monotonic()
        room.send_to_all({"type": "phrase", "seat": seat, "phrase": phrase})


runtime = Runtime()

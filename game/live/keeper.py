"""The one process that runs clocks, stand-ins, computer players and housekeeping.

It acts through the same door as people, so even two keepers at once could not move twice.
"""

import asyncio
import random
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections

from game.bots.baseline import stand_in_move
from game.bots.pool import thinkers
from game.engine import IllegalMove
from game.live import clocks
from game.live.clocks import Task
from game.live.room import Room
from game.live.rooms import rooms
from game.matches import timekeeping
from game.matches.lifecycle import abort_match
from game.models import Match, Move
from game.runtime import database
from game.runtime.background import spawn
from game.runtime.bus import bus
from game.runtime.refused import Refused
from game.runtime.waits import scaled, steady, waits
from game.signals import housekeeping

# In seconds.
HOUSEKEEPING_WAIT = 3.0  # Unless it is hastened.
RETRY_AFTER = 1.0
SMALLEST_JUMP = 1.0

_ABORT_REASONS = {
    Task.CANCEL: Match.AbortReason.UNOPENED,
    Task.ABANDON: Match.AbortReason.ABANDONED,
}


class Keeper:
    def __init__(self) -> None:
        self._beat_at = float("-inf")
        self._clock_offset = time.time() - steady()
        self._busy: set[int] = set()
        self._housekeeping_due = asyncio.Event()

    @property
    def in_charge(self) -> bool:
        # False after a sleep or a jump of the clock, until the next beat has restarted the clocks.
        return steady() - self._beat_at < timekeeping.LEASE.total_seconds() and not self._jump()

    async def beat(self) -> None:
        began, was_in_charge, jump = steady(), self.in_charge, self._jump()
        name = settings.PEPAN_PROCESS_NAME or bus.process
        try:
            rooms.hold_all = await database.timekeeping.run(
                timekeeping.beat, name, was_in_charge, timedelta(seconds=jump)
            )
        finally:
            await rooms.compare_with_database()
        self._clock_offset += jump
        self._beat_at = began if rooms.hold_all else float("-inf")
        if not was_in_charge:
            waits.begin_afresh()
            self.hasten_housekeeping()

    def start_duties(self) -> None:
        if not self.in_charge:
            return
        now = time.time()
        for match_id, room in rooms.open.items():
            duty = None if match_id in self._busy else room.duty
            # A computer player thinks while it waits.
            if duty and (duty.at <= now or duty.task is Task.BOT):
                self._busy.add(match_id)
                spawn(self._carry_out(room))

    def hasten_housekeeping(self) -> None:
        self._housekeeping_due.set()

    async def keep_house(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._housekeeping_due.wait(), scaled(HOUSEKEEPING_WAIT))
        self._housekeeping_due.clear()
        if self.in_charge:
            await database.housekeeping.run(_send_housekeeping)

    def _jump(self) -> float:
        """By how much the clock was set since the last beat."""
        jump = time.time() - steady() - self._clock_offset
        return jump if abs(jump) >= SMALLEST_JUMP else 0.0

    async def _carry_out(self, room: Room) -> None:
        try:
            await _do_duty(room)
        except (Refused, IllegalMove) as refusal:
            if refusal.code != "stale":
                await asyncio.sleep(RETRY_AFTER)
        except Exception:
            await asyncio.sleep(RETRY_AFTER)
            raise
        finally:
            self._busy.discard(room.match_id)


async def _do_duty(room: Room) -> None:
    # Asked again: a move may have come in since this task was started.
    duty, seat, version = room.duty, room.progress.state.turn, room.version
    if duty is None or seat is None or (duty.at > time.time() and duty.task is not Task.BOT):
        return
    if reason := _ABORT_REASONS.get(duty.task):
        await database.timekeeping.run(abort_match, room.match_id, reason, version=version)
        await room.catch_up()
    elif level := room.info.seats[seat].bot:
        move = await thinkers.choose(level, room.view(seat), hurry=duty.task is Task.HURRIED_BOT)
        await asyncio.sleep(min(duty.at - time.time(), clocks.BOT_PACE))
        await room.play(seat, move, version, Move.By.BOT)
    else:
        await _stand_in(room, seat)


async def _stand_in(room: Room, seat: int) -> None:
    move = stand_in_move(room.view(seat), random.SystemRandom())
    await room.play(seat, move, room.version, Move.By.STAND_IN)
    if move.gets_trump or room.info.seats[seat].away_since:
        return
    if seat not in room.audience.seats or clocks.missed_two_turns(room.progress, seat):
        await database.timekeeping.run(timekeeping.mark_away, room.match_id, seat)
        await room.catch_up()


def _send_housekeeping() -> None:
    for _, outcome in housekeeping.send_robust(Keeper):
        if isinstance(outcome, Exception):
            close_old_connections()


keeper = Keeper()

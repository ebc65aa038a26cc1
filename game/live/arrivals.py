"""Stores who has opened their match. When a round starts, a whole hall shares a few commits."""

import asyncio
from collections import defaultdict

from game.matches.timekeeping import mark_opened
from game.runtime import database
from game.runtime.background import spawn

GATHER_FOR = 0.05  # Seconds. The players of one table arrive within about this long.
MATCHES_IN_A_COMMIT = 8  # Moves wait for it.


class Arrivals:
    def __init__(self) -> None:
        self._seats: defaultdict[int, set[int]] = defaultdict(set)
        self._storing: asyncio.Task[None] | None = None

    def note(self, match_id: int, seat: int) -> None:
        """Store it in the background, so that a locked database keeps nobody from their hand."""
        self._seats[match_id].add(seat)
        if self._storing is None or self._storing.done():
            self._storing = spawn(self._store())

    async def store_now(self, match_id: int) -> None:
        """Return once every arrival at this match that has been noted is stored."""
        seats = self._seats.pop(match_id, set())
        await database.timekeeping.run(mark_opened, {match_id: seats})

    async def _store(self) -> None:
        while self._seats:
            await asyncio.sleep(GATHER_FOR)
            batch = {key: self._seats.pop(key) for key in list(self._seats)[:MATCHES_IN_A_COMMIT]}
            await database.timekeeping.run(mark_opened, batch)


arrivals = Arrivals()

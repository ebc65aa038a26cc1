"""Group commit: the moves that arrive during one write share the next."""

import asyncio

from game.matches.storing import MOST_IN_A_BATCH, NewMove, store_moves
from game.runtime import database
from game.runtime.background import spawn


class Writer:
    def __init__(self) -> None:
        self._waiting: list[tuple[NewMove, asyncio.Future[bool]]] = []
        self._busy = False

    def store(self, move: NewMove) -> asyncio.Future[bool]:
        """Queue the move. Gives True once it is on disk, or False if another has its number."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((move, stored))
        if not self._busy:
            self._busy = True
            spawn(self._drain())
        return stored

    async def _drain(self) -> None:
        while self._waiting:
            # One order in every process, so that two batches cannot deadlock on PostgreSQL.
            batch = sorted(self._waiting[:MOST_IN_A_BATCH], key=lambda entry: entry[0].match_id)
            del self._waiting[:MOST_IN_A_BATCH]
            try:
                outcomes = await database.writing.run(store_moves, [move for move, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome)
        self._busy = False


writer = Writer()

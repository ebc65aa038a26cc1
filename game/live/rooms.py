"""The rooms of this process, kept level with the database."""

import asyncio

from game.live.room import Room
from game.matches.info import MatchInfo, live_numbers, read_match
from game.matches.progress import Progress
from game.runtime import database
from game.runtime.background import spawn


class Rooms:
    def __init__(self) -> None:
        self.open: dict[int, Room] = {}
        # The timekeeper needs every live match; other processes only those that have sockets.
        self.hold_all = False
        self._reading: dict[int, asyncio.Future[tuple[MatchInfo, Progress]]] = {}

    async def get(self, match_id: int) -> Room:
        """The match's room, read from the database if need be. Raises Match.DoesNotExist."""
        room = self.open.get(match_id)
        if room is None:
            if match_id not in self._reading:  # A table's players all ask at once.
                self._reading[match_id] = database.reading.run(read_match, match_id, None)
                self._reading[match_id].add_done_callback(lambda _: self._reading.pop(match_id))
            room = Room(match_id, *await asyncio.shield(self._reading[match_id]))
        elif room.progress.over:
            await room.catch_up()  # Only live matches are told of a rename or an erasure.
        return self.open.setdefault(match_id, room)

    def hear_of_change(self, match_id: int, version: int | None = None, revision: int = 0) -> None:
        if room := self.open.get(match_id):
            spawn(room.catch_up(version, revision))

    async def compare_with_database(self) -> None:
        """Catch up with the database and drop unused rooms. This makes up for lost messages."""
        numbers = await database.reading.run(live_numbers)
        # Separate tasks, so that a match that cannot be read does not hold up the others.
        tasks = []
        for match_id, room in list(self.open.items()):
            if not room.viewers and not (self.hold_all and match_id in numbers):
                del self.open[match_id]
            elif match_id not in numbers:
                if not room.progress.over:
                    tasks.append(spawn(room.catch_up()))
            elif numbers[match_id][0] > room.version or numbers[match_id][1] > room.info.revision:
                tasks.append(spawn(room.catch_up(*numbers[match_id])))
        if self.hold_all:
            tasks += [spawn(self.get(match_id)) for match_id in numbers.keys() - self.open.keys()]
        await asyncio.gather(*tasks)


rooms = Rooms()

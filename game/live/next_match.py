"""The `next` frame: it tells a player's sockets of their match, and a table's spectators of its."""

from collections.abc import Collection
from typing import Any

from game.live.rooms import rooms
from game.matches.announcement import Announcement
from game.matches.info import live_after, seats_in_play
from game.runtime import database
from game.runtime.sockets import open_sockets


def hear_of_deal(match_id: int, player_ids: list[int], *keys: Any) -> None:
    announcement = Announcement(*keys)
    for player_id in player_ids:
        for socket in open_sockets.of_player(player_id):
            socket.tell_next(match_id, announcement, plays=True)
    for spectator in _spectators_of(announcement.after):
        spectator.tell_next(match_id, announcement, plays=False)


async def look_up(player_ids: Collection[int]) -> None:
    """Tell these players of their matches from the database, in case a message was lost."""
    if player_ids:
        for player_id, match_id, opened in await database.reading.run(seats_in_play, player_ids):
            for socket in open_sockets.of_player(player_id):
                socket.tell_next(match_id, Announcement(), plays=True, opened=opened)


async def lead_spectators_on() -> None:
    """Tell those who still watch a finished match of the one that its table plays now."""
    if watched := [
        pk for pk, room in rooms.open.items() if room.progress.over and _spectators_of(pk)
    ]:
        for after, match_id in (await database.reading.run(live_after, watched)).items():
            for spectator in _spectators_of(after):
                spectator.tell_next(match_id, Announcement(after), plays=False)


def _spectators_of(match_id: int | None) -> list[Any]:
    room = rooms.open.get(match_id or 0)
    return [viewer for viewer in room.viewers if viewer.seat is None] if room else []

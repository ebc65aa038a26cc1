"""The `next` frame: it tells a player's sockets of their match, and a table's spectators of its."""

from collections.abc import Collection
from typing import Any

from game.live.rooms import rooms
from game.matches.call import Call
from game.matches.info import seats_in_play
from game.runtime import database
from game.runtime.sockets import open_sockets


def hear_of_deal(match_id: int, player_ids: list[int], *keys: Any) -> None:
    call = Call(*keys)
    told = [socket for player_id in player_ids for socket in open_sockets.of_player(player_id)]
    for socket in told:
        socket.tell_next(match_id, call, plays=True)
    viewers: Collection[Any] = rooms.open[call.after].viewers if call.after in rooms.open else ()
    for viewer in viewers:
        if viewer.seat is None and viewer not in told:
            viewer.tell_next(match_id, call, plays=False)


async def look_up(player_ids: Collection[int]) -> None:
    """The slower path: for a socket that is new, and every few seconds for all."""
    if player_ids:
        for player_id, match_id, opened in await database.reading.run(seats_in_play, player_ids):
            for socket in open_sockets.of_player(player_id):
                socket.tell_next(match_id, Call(), plays=True, opened=opened)

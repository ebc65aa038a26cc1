"""A table with its chairs, as one viewer finds it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from game.models import Seat
from lobby.models import Chair, Table


@dataclass(frozen=True)
class WaitingTable:
    table: Table
    chairs: list[Chair]
    viewer_id: int | None = None

    @classmethod
    def at(cls, table: Table, viewer_id: int | None) -> "WaitingTable":
        return cls(table, list(table.chairs.select_related("player", "kept_for")), viewer_id)

    @property
    def my_chair(self) -> Chair | None:
        mine = (chair for chair in self.chairs if chair.player_id == self.viewer_id)
        return next(mine, None) if self.viewer_id else None

    @cached_property
    def kept_out(self) -> list[Any]:
        return list(self.table.kept_out.all())

    @property
    def kept_for_me(self) -> bool:
        return bool(self.viewer_id) and self.viewer_id in (c.kept_for_id for c in self.chairs)

    @property
    def i_may_sit(self) -> bool:
        if self.kept_for_me:
            return True
        return self.free_chairs > 0 and self.viewer_id not in (each.pk for each in self.kept_out)

    @property
    def i_host(self) -> bool:
        return self.table.host_id == self.viewer_id

    @property
    def free_chairs(self) -> int:
        return sum(chair.free for chair in self.chairs)

    @property
    def empty_chairs(self) -> int:
        return sum(not chair.taken for chair in self.chairs)

    @property
    def has_bots(self) -> bool:
        return any(chair.bot for chair in self.chairs)

    @property
    def rematch_offered(self) -> bool:
        return any(chair.ready for chair in self.chairs)

    @property
    def deciding(self) -> list[str]:
        return [chair.name for chair in self.chairs if chair.undecided]

    @cached_property
    def gone(self) -> list[str]:
        """Who played the last match here, and has no chair now."""
        here = [chair.player_id for chair in self.chairs if chair.player_id]
        seats = Seat.objects.filter(match=self.table.match_id, bot="").exclude(player__in=here)
        return [seat.name for seat in seats.select_related("player")]

    @property
    def can_start_early(self) -> bool:
        others = [c for c in self.chairs if c.taken and c.player_id != self.viewer_id]
        agreed = bool(others) and not any(chair.undecided for chair in others)
        return self.i_host and agreed and self.empty_chairs > 0

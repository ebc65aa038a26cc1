"""A table with its chairs, as one viewer finds it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from game.models import Clock, Match, Seat
from game.runtime.presence import presence
from game.runtime.waits import waits
from lobby.models import Chair, Table

# Seconds in which someone who has just sat down counts as online, while their page loads.
ARRIVING_FOR = 5.0


@dataclass(frozen=True)
class WaitingTable:
    table: Table
    chairs: list[Chair]
    viewer_id: int | None = None

    @classmethod
    def at(cls, table: Table, viewer_id: int | None) -> "WaitingTable":
        return cls(table, list(table.chairs.select_related("player", "kept_for")), viewer_id)

    @classmethod
    def all(cls, viewer_id: int | None = None) -> list["WaitingTable"]:
        """The tables that are not playing, oldest first."""
        chairs = (
            Chair.objects.exclude(table__match__status=Match.Status.LIVE)
            .select_related("table__host", "player", "kept_for")
            .order_by("table_id", "pk")
        )
        tables: dict[int, WaitingTable] = {}
        for chair in chairs:
            tables.setdefault(chair.table_id, cls(chair.table, [], viewer_id)).chairs.append(chair)
        return list(tables.values())

    @property
    def people(self) -> set[int]:
        return {chair.player_id for chair in self.chairs if chair.player_id}

    @cached_property
    def offline(self) -> list[Chair]:
        """The chairs of those who have no page open, and so would not see their cards."""
        return [
            chair
            for chair in self.chairs
            if chair.player_id not in (None, self.viewer_id)
            and chair.player_id not in presence.online
            and waits.have_passed(ARRIVING_FOR, chair.taken_at)
        ]

    @property
    def present(self) -> list[Chair]:
        """The chairs of the computer players, and of the people who are online."""
        return [chair for chair in self.chairs if chair.taken and chair not in self.offline]

    @property
    def topics(self) -> list[str]:
        """What a page that shows this table follows."""
        others = sorted(self.people - {self.viewer_id})
        return [f"table:{self.table.pk}", *(f"presence:{pk}" for pk in others)]

    @property
    def invited(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.kept_for_id]

    @property
    def my_chair(self) -> Chair | None:
        mine = (chair for chair in self.chairs if chair.player_id == self.viewer_id)
        return next(mine, None) if self.viewer_id else None

    @cached_property
    def kept_out(self) -> list[Any]:
        return list(self.table.kept_out.all())

    @property
    def kept_for_me(self) -> bool:
        return self.viewer_id in (chair.kept_for_id for chair in self.invited)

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
    def has_usual_terms(self) -> bool:
        """Whether its match would be rated, with the 90-second clock."""
        return self.table.rated and self.table.clock_seconds == Clock.STANDARD and not self.has_bots

    @property
    def first_to_ask(self) -> Chair | None:
        """The chair of whoever has waited longest for the next match here."""
        ready = (chair for chair in self.chairs if chair.ready)
        return min(ready, key=lambda chair: chair.taken_at, default=None)

    @property
    def inviter(self) -> Any:
        """The player who waits for the viewer's answer: about a kept chair, or a rematch."""
        if self.kept_for_me:
            return self.table.host
        if self.my_chair and self.my_chair.undecided and self.first_to_ask:
            return self.first_to_ask.player
        return None

    @property
    def deciding(self) -> list[str]:
        return [chair.name for chair in self.chairs if chair.undecided]

    @cached_property
    def gone(self) -> list[str]:
        """Who played the last match here, and has no chair now."""
        seats = Seat.objects.filter(match=self.table.match_id, bot="").select_related("player")
        return [seat.name for seat in seats.exclude(player__in=self.people)]

    @property
    def lacks_only_strangers(self) -> bool:
        """Whether two people or more want to play, and nobody in particular is waited for."""
        people = [chair for chair in self.present if chair.player_id]
        agreed = len(people) > 1 and all(chair.ready for chair in people)
        return agreed and len(self.present) < len(self.chairs) and not self.invited

    @property
    def leaves_out_the_offline(self) -> bool:
        """Whether a full table starts without them. Its players did not choose each other."""
        return self.table.origin == Table.Origin.MATCHED

    @property
    def starts_by_itself(self) -> bool:
        return self.table.origin == Table.Origin.MATCHED and self.lacks_only_strangers

    @property
    def i_decide_the_start(self) -> bool:
        guests_may = self.table.overdue or self.table.origin == Table.Origin.MATCHED
        return self.i_host or (guests_may and bool(self.my_chair) and not self.invited)

    @property
    def can_start_early(self) -> bool:
        others = [chair for chair in self.present if chair != self.my_chair]
        agreed = bool(others) and not any(chair.undecided for chair in others)
        return self.i_decide_the_start and agreed and len(self.present) < len(self.chairs)

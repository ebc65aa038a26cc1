"""What a change of results tells the door about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from club.members.models import Player
from club.nights.models import Night
from club.site.log_wording import LogWording
from club.standings.models import Season

Values = Mapping[str, str | int]  # For the placeholders of a log entry's wording.


@dataclass(frozen=True)
class Reach:
    """What a change may alter."""

    matches: Sequence[int] = ()  # Whose players, places or status may change.
    nights: Sequence[Night] = ()  # Whose standings may.
    seasons: Sequence[Season | None] = ()  # Beyond those of the matches and the nights.
    names: Mapping[int, str] = field(default_factory=dict)  # Of players whom it will rename.


class LogEntry(NamedTuple):
    what: LogWording
    values: Values = {}
    player: Player | None = None


@dataclass(frozen=True)
class Written:
    log: Sequence[LogEntry] = ()
    said: str = ""  # To whoever made the change.
    is_warning: bool = False
    # The season, or None, of each match that is new or now counts for another.
    seasons: Mapping[int, int | None] = field(default_factory=dict)
    new_nights: Sequence[int] = ()
    # The earliest sequence number that a match has taken or given up.
    reordered_since: int | None = None
    # What else would happen that the person may not expect, and has to agree to.
    side_effects: Sequence[str] = ()


class Change(ABC):
    """One way to enter or change results. Only `door.submit` calls these, under the lock."""

    @abstractmethod
    def check(self, by: Player) -> Reach:
        """Raise Refused, or say what the change may alter."""

    @abstractmethod
    def write(self, by: Player) -> Written:
        """Store the facts. The door sees to all that follows from them."""

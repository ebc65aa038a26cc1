"""What a player's finished matches add up to. Practice is counted apart from all the rest."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, cast

from game.bots.levels import LEVELS
from game.models import Match, Seat


@dataclass(slots=True)
class Tally:
    matches: int = 0
    wins: int = 0
    duraks: int = 0
    place_total: int = 0

    @property
    def average_place(self) -> float:
        return self.place_total / self.matches

    @property
    def win_percent(self) -> int:
        return round(100 * self.wins / self.matches)

    def add(self, place: int, won: bool, was_durak: bool) -> None:
        self.matches += 1
        self.wins += won
        self.duraks += was_durak
        self.place_total += place


@dataclass(slots=True)
class Streak:
    current: int = 0
    longest: int = 0

    def add(self, continues: bool) -> None:
        self.current = self.current + 1 if continues else 0
        self.longest = max(self.longest, self.current)


@dataclass(slots=True)
class HeadToHead:
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def matches(self) -> int:
        return self.ahead + self.level + self.behind

    def add(self, own_place: int, other_place: int) -> None:
        if own_place < other_place:
            self.ahead += 1
        elif own_place > other_place:
            self.behind += 1
        else:
            self.level += 1


@dataclass(slots=True)
class Career:
    match_ids: list[int] = field(default_factory=list)  # Oldest first.
    by_size: dict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))
    practice: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))  # By level.
    winning: Streak = field(default_factory=Streak)
    never_durak: Streak = field(default_factory=Streak)
    opponents: dict[int, HeadToHead] = field(default_factory=lambda: defaultdict(HeadToHead))


def career_of(player_id: int) -> Career:
    """Sum up a player's matches, in two queries however many there are."""
    own = Seat.objects.filter(player=player_id)
    # The status is not in the filter: SQLite would then walk through every finished match.
    in_order = own.order_by("match__sequence")
    matches = list(in_order.values_list("match", "match__status", "match__size"))
    # Computer players share the key None, which keeps the best of their places.
    places: dict[int, dict[int | None, int]] = defaultdict(dict)
    company: Any = Seat.objects.filter(match__in=own.values("match")).order_by("-place")
    levels: dict[int, str] = {}  # That of the strongest computer player in the match.
    for match, player, place, bot in company.values_list("match", "player", "place", "bot"):
        places[match][player] = place
        if bot:
            levels[match] = max(bot, levels.get(match, bot), key=LEVELS.index)
    career, finished = Career(), Match.Status.FINISHED.value
    for match, status, size in matches:
        # The player is missing if a merge has just given the match to someone else.
        if status == finished and player_id in places[match]:
            career.match_ids.append(match)
            _add_match(career, player_id, places[match], size, levels.get(match))
    return career


def _add_match(
    career: Career, player_id: int, places: dict[int | None, int], size: int, level: str | None
) -> None:
    own = places.pop(player_id)
    won, was_durak = own < min(places.values()), own == size
    if level:
        career.practice[level].add(own, won, was_durak)
        return
    career.by_size[size].add(own, won, was_durak)
    career.winning.add(won)
    career.never_durak.add(not was_durak)
    for opponent, place in cast("dict[int, int]", places).items():
        career.opponents[opponent].add(own, place)

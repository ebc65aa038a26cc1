"""What a player's finished matches add up to. Practice is counted apart from all the rest."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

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
    practice: Tally = field(default_factory=Tally)
    winning: Streak = field(default_factory=Streak)
    never_durak: Streak = field(default_factory=Streak)
    opponents: dict[int, HeadToHead] = field(default_factory=lambda: defaultdict(HeadToHead))


def career_of(player_id: int) -> Career:
    """Two queries, however long the career."""
    own = Seat.objects.filter(player=player_id)
    # The status is not in the filter: SQLite would then walk through every finished match.
    matches = list(own.order_by("match__sequence").values_list("match", "match__status"))
    seats = defaultdict(list)
    company: Any = Seat.objects.filter(match__in=own.values("match")).order_by()
    for match, player, place in company.values_list("match", "player", "place"):
        seats[match].append((player, place))
    career = Career()
    for match, status in matches:
        # A match has no seats here if a merge has just given it to another player.
        if status == Match.Status.FINISHED and match in seats:
            career.match_ids.append(match)
            _add_match(career, player_id, seats[match])
    return career


def _add_match(career: Career, player_id: int, seats: list[tuple[int | None, int]]) -> None:
    own = next(place for player, place in seats if player == player_id)
    others = [(player, place) for player, place in seats if player != player_id]
    won = all(own < place for _, place in others)
    was_durak = own == len(seats)
    people = [(player, place) for player, place in others if player is not None]
    if len(people) < len(others):
        career.practice.add(own, won, was_durak)
        return
    career.by_size[len(seats)].add(own, won, was_durak)
    career.winning.add(won)
    career.never_durak.add(not was_durak)
    for opponent, place in people:
        career.opponents[opponent].add(own, place)

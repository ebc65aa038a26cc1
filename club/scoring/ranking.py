"""The one ranker, and the one kind of row that nights, seasons and the leaderboard rank."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

PODIUM_PLACES = 3


class TieBreak(StrEnum):
    EXACT_POINTS = auto()
    WINS = auto()
    DURAKS = auto()
    OPPONENTS = auto()
    QUALIFYING = auto()
    FEWER_MATCHES = auto()
    NIGHTS_WON = auto()
    BEST_NIGHT = auto()


class Unsettled(StrEnum):
    """Why standings may still change in the ordinary course of things."""

    PLAYING = auto()
    NIGHT_OPEN = auto()
    SLIP_MISSING = auto()
    DISPUTE = auto()


class Score(NamedTuple):
    """A player's round in a night, or their night in a league."""

    points: float
    won: bool = False
    dropped: bool = False


@dataclass(slots=True)
class Row:
    player: int
    name: str = ""
    erased: bool = False
    suspended: bool = False
    rank: int = 0
    ahead_on: TieBreak | None = None  # What puts it above the next row, which has the same points.
    points: float = 0
    played: int = 0  # In a league, this and `wins` count nights.
    wins: int = 0
    duraks: int = 0
    scores: list[Score | None] = field(default_factory=list)
    # In a night. Its final changes only `rank`, `ahead_on` and `final_points`.
    points_a_round: float = 0  # What a league counts, so that nights of any length count alike.
    adjusted_by: int = 0  # Part of `points`.
    opponents_points: float = 0
    qualifying_rank: int = 0
    final_points: int | None = None
    # Where ratings are shown.
    rating: int = 0
    change: int = 0
    provisional: bool = True
    away: bool = False  # No rated match for six months.
    guest: bool = False


@dataclass(frozen=True, slots=True)
class Standings:
    rows: list[Row]  # Best first.
    unsettled: Unsettled | None = None
    duraks: Sequence[Row] = ()  # Of the night.

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.rows if row.rank <= PODIUM_PLACES]

    @property
    def finalists(self) -> list[Row]:
        return [row for row in self.rows if row.final_points is not None]

    @property
    def columns(self) -> range:
        """The numbers of the rounds or nights that each row has a score for."""
        return range(1, len(self.rows[0].scores) + 1 if self.rows else 1)


class Metric(NamedTuple):
    merit: Callable[[Row], float]  # More is better.
    tie_break: TieBreak | None = None  # None for what the standings are plainly sorted by.


def ranked(rows: Iterable[Row], metrics: Sequence[Metric], first: int = 1) -> list[Row]:
    """Sort the rows and give each its rank. Equal ones share it, and keep their order."""
    merits = [([-metric.merit(row) for metric in metrics], row) for row in rows]
    merits.sort(key=itemgetter(0))
    groups = [(merit, [row for _, row in same]) for merit, same in groupby(merits, itemgetter(0))]
    for (merit, level), (below, _) in pairwise(groups + groups[-1:]):
        compared = zip(metrics, merit, below, strict=True)
        ahead_on = next((metric.tie_break for metric, own, other in compared if own != other), None)
        for row in level:
            row.rank, row.ahead_on = first, ahead_on
        first += len(level)
    return [row for _, row in merits]

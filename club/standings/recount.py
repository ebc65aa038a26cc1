"""Goes through history in finishing order, and says which stored Standings disagree with it."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from club.standings.figures import NEWCOMER, Figures, Method, after_match
from club.standings.ledger import Entries
from club.standings.models import Standing
from game.models import Match, Seat

# Correcting this many matches holds the write lock for a few milliseconds.
MATCHES_A_STEP = 100
# Up to here a recount is over sooner than a new process could start.
SHORT_HISTORY = 500


@dataclass(frozen=True, slots=True)
class Step:
    stored: Entries
    wrong: Entries  # What should stand where something else, or nothing, does.
    surplus: list[tuple[int, int]]


class Recount:
    def __init__(self, method: Method) -> None:
        self.reached = 0
        self._method = method
        self._figures: dict[int, Figures] = {}

    def step(self, last: int) -> Step:
        """Count the next few matches, going no further than the sequence number `last`."""
        span = (self.reached + 1, min(last, self.reached + MATCHES_A_STEP))
        due = self._count(span)
        rows = Standing.objects.filter(sequence__range=span)
        stored = {
            (row[0], row[1]): Figures(*row[2:])
            for row in rows.values_list("sequence", "player_id", *Figures._fields)
        }
        self.reached = span[1]
        wrong = {key: figures for key, figures in due.items() if stored.get(key) != figures}
        return Step(stored, wrong, [key for key in stored if key not in due])

    def final_figures(self, last: int) -> dict[int, Figures]:
        """Count all the rest, and give each player's figures. No Standing is read."""
        self._count((self.reached + 1, last))
        self.reached = last
        return self._figures

    def _count(self, span: tuple[int, int]) -> Entries:
        seats: Any = Seat.objects.filter(
            match__sequence__range=span,
            match__status=Match.Status.FINISHED,
            match__kind__in=Match.RATED_KINDS,
        ).order_by("match__sequence", "number")
        due = {}
        rows = seats.values_list("match__sequence", "player_id", "place")
        for sequence, of_match in groupby(rows, itemgetter(0)):
            _, players, places = zip(*of_match, strict=True)
            before = [self._figures.get(player, NEWCOMER) for player in players]
            after = after_match(before, places, self._method)
            for player, figures in zip(players, after, strict=True):
                self._figures[player] = due[sequence, player] = figures
        return due

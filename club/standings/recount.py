"""Goes through history in finishing order, and says which stored Standings disagree with it."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from club.standings import ledger
from club.standings.figures import NEWCOMER, Figures, after_match
from club.standings.ledger import Entries
from club.standings.models import Standing
from game.matches.order import latest_sequence
from game.models import Match, Seat

# Correcting this many matches holds the write lock for a few milliseconds.
MATCHES_A_STEP = 100


@dataclass(frozen=True, slots=True)
class Step:
    stored: Entries
    wrong: Entries  # What should stand where something else, or nothing, does.
    surplus: list[tuple[int, int]]
    is_last: bool

    def apply(self) -> None:
        ledger.write(self.wrong)
        ledger.remove(self.surplus)


def is_short(since: int, most: int) -> bool:
    """Whether at most so many matches have finished from this sequence number on."""
    return _nth_since(since, most) is None


class Recount:
    """A count of the ratings from the sequence number `since` on, trusting those before it."""

    def __init__(self, since: int) -> None:
        self.next = self._since = since
        self._figures: dict[int, Figures] = {}

    def step(self) -> Step:
        """Count the next few matches."""
        last = latest_sequence()
        end = _nth_since(self.next, MATCHES_A_STEP)
        span = (self.next, last if end is None else end - 1)
        due = self._count(span)
        rows = Standing.objects.filter(sequence__range=span)
        if end is None:  # Also what is left of a result that was dated back from the very end.
            later = Match.objects.filter(sequence__gt=last).values("sequence")
            rows = Standing.objects.filter(sequence__gte=self.next).exclude(sequence__in=later)
        stored = {
            (row[0], row[1]): Figures(*row[2:])
            for row in rows.values_list("sequence", "player_id", *Figures._fields)
        }
        self.next = span[1] + 1
        wrong = {key: figures for key, figures in due.items() if stored.get(key) != figures}
        return Step(stored, wrong, [key for key in stored if key not in due], is_last=end is None)

    def _count(self, span: tuple[int, int]) -> Entries:
        seats: Any = Seat.objects.filter(
            match__sequence__range=span,
            match__status=Match.Status.FINISHED,
            match__kind__in=Match.RATED_KINDS,
        ).order_by("match__sequence", "number")
        rows = list(seats.values_list("match__sequence", "player_id", "place"))
        if unseen := {player for _, player, _ in rows} - self._figures.keys():
            self._figures |= ledger.figures_before(self._since, unseen)
        due = {}
        for sequence, of_match in groupby(rows, itemgetter(0)):
            _, players, places = zip(*of_match, strict=True)
            before = [self._figures.get(player, NEWCOMER) for player in players]
            for player, figures in zip(players, after_match(before, places), strict=True):
                self._figures[player] = due[sequence, player] = figures
        return due


def _nth_since(since: int, skipped: int) -> int | None:
    numbers = Match.objects.filter(sequence__gte=since).order_by("sequence")
    return next(iter(numbers.values_list("sequence", flat=True)[skipped : skipped + 1]), None)

"""A season's standings: the sum of its matches, or in a league each player's best nights."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from club.members.models import Player
from club.standings import leaderboard, periods
from club.standings.leaderboard import Line, Score
from club.standings.models import LeagueNight, Placing, Season


@dataclass(frozen=True, slots=True)
class SeasonTable:
    nights: list[LeagueNight]  # Oldest first. Only a league has any.
    rows: list[Line]


def table_of(season: Season) -> SeasonTable:
    """Three queries at most."""
    if season.best_nights is None:
        return SeasonTable([], leaderboard.during(periods.of_season(season)))
    nights = list(season.nights())
    columns = {night.pk: column for column, night in enumerate(nights)}
    placings = Placing.objects.filter(night__in=columns)
    by_player: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
    for player, night, score, rank in placings.values_list("player", "night", "score", "rank"):
        by_player[player].append((score, columns[night], rank))
    players = Player.objects.filter(pk__in=placings.values("player"))
    rows = [
        _fill(
            Line(pk, name, erased, suspended=not (active or erased), scores=[None] * len(nights)),
            by_player[pk],
            season.best_nights,
        )
        for pk, name, erased, active in players.values_list("pk", "username", "erased", "is_active")
        if pk in by_player  # A night can be reported between two queries.
    ]
    deciders = [_("Decided by nights won: %(number)s"), _("Decided by the best night: %(number)s")]
    return SeasonTable(nights, leaderboard.ranked(rows, _merit, deciders))


def _fill(line: Line, placings: list[tuple[float, int, int]], best: int) -> Line:
    """Of two equal scores, the later is dropped. The sum is exact, or thirds would decide."""
    placings.sort(key=lambda placing: (-placing[0], placing[1]))
    for position, (score, column, rank) in enumerate(placings):
        line.scores[column] = Score(_hundredths(score), rank, dropped=position >= best)
        line.wins += rank == 1
    line.points = Decimal(_hundredths(sum(placing[0] for placing in placings[:best]))) / 100
    line.matches = len(placings)
    return line


def _hundredths(points: float) -> int:
    """A half goes up, even one that floating point has left a hair short."""
    return int(100 * points + 0.500001)


def _merit(line: Line) -> leaderboard.Merit:
    return -line.points, -line.wins, -max(filter(None, line.scores)).points

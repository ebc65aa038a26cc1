"""How a season ranks its players: by their best nights, or by all their matches."""

from collections.abc import Iterable
from operator import itemgetter

from club.scoring.ranking import Metric, Row, Score, TieBreak

BY_MATCHES = (
    Metric(lambda row: row.points),
    Metric(lambda row: -row.played, TieBreak.FEWER_MATCHES),
    Metric(lambda row: row.wins, TieBreak.WINS),
    Metric(lambda row: -row.duraks, TieBreak.DURAKS),
)
BY_NIGHTS = (
    Metric(lambda row: row.points),
    Metric(lambda row: row.wins, TieBreak.NIGHTS_WON),
    Metric(lambda row: max(filter(None, row.scores)).points, TieBreak.BEST_NIGHT),
)

# Which of the league's nights from 0, the points, and whether it was won.
NightPlayed = tuple[int, float, bool]


def add_best_nights(row: Row, played: Iterable[NightPlayed], nights: int, best: int) -> None:
    """Fill in a league's row. Of two equal scores, the later is dropped."""
    by_merit = sorted(sorted(played), key=itemgetter(1), reverse=True)
    row.scores = [None] * nights
    for position, (column, points, won) in enumerate(by_merit):
        row.scores[column] = Score(_in_hundredths(points), won, position >= best)
        row.wins += won
    # Only the sum is rounded, or thirds would decide.
    row.points = _in_hundredths(sum(points for _, points, _ in by_merit[:best]))
    row.played = len(by_merit)


def _in_hundredths(points: float) -> float:
    """Round to hundredths. A half goes up, even one that floating point has left a hair short."""
    return (100 * points + 0.500001) // 1 / 100

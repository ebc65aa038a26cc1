"""Writes MatchPoints: the season that each rated match counts for, and what it gives there."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import connection

from club.scoring.points import points_for
from club.standings.models import MatchPoints
from game.engine import durak, winner
from game.models import Match, Seat
from game.signals import Result

# Plain SQL, because this is on the path of a match's last move.
_SEASON = (
    "SELECT night.season_id, 0 FROM nights_nightmatch deal "
    "JOIN nights_nighttable seated ON seated.id = deal.table_id "
    "JOIN nights_round played ON played.id = seated.round_id "
    "JOIN nights_night night ON night.id = played.night_id WHERE deal.match_id = %s "
    "UNION ALL SELECT id, 1 FROM standings_season WHERE last_day IS NULL ORDER BY 2"
)
_INSERT = (
    "INSERT INTO standings_matchpoints "
    "(match_id, season_id, player_id, played, points, wins, duraks) "
    "VALUES (%s, %s, %s, %s, %s, %s, %s)"
)


def count_finished(result: Result) -> None:
    """Count a match on phones for its night's season, or else for the running one."""
    with connection.cursor() as cursor:
        cursor.execute(_SEASON, [result.match_id])
        season_id, _ = cursor.fetchone() or (None, None)
        figures = _figures(result.player_ids, result.places)
        cursor.executemany(_INSERT, [(result.match_id, season_id, *each) for each in figures])


def seasons_of(match_ids: Collection[int]) -> dict[int, int | None]:
    return dict(MatchPoints.objects.filter(match__in=match_ids).values_list("match", "season"))


def count(seasons: dict[int, int | None]) -> None:
    """Count each of these matches as it now stands, for the season given with it."""
    MatchPoints.objects.filter(match__in=seasons).delete()
    seats: Any = Seat.objects.filter(match__in=seasons).order_by("match", "number")
    rows = []
    columns = "match", "match__kind", "match__status", "player", "place"
    for (pk, kind, status), of_match in groupby(seats.values_list(*columns), itemgetter(0, 1, 2)):
        *_, players, places = zip(*of_match, strict=True)
        if kind in Match.RATED_KINDS and status == Match.Status.FINISHED:
            rows += [(pk, seasons[pk], *each) for each in _figures(players, places)]
        elif kind in Match.RATED_KINDS and status == Match.Status.VOID:
            rows += [(pk, seasons[pk], player, 0, 0, 0, 0) for player in players]
    with connection.cursor() as cursor:
        cursor.executemany(_INSERT, rows)


def _figures(players: Sequence[Any], places: Sequence[int]) -> Iterator[tuple[int, ...]]:
    first, last = winner(places), durak(places)
    for seat, player in enumerate(players):
        yield player, 1, points_for(places[seat], places), int(seat == first), int(seat == last)

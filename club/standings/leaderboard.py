"""Who stands where. At most two queries, each with one index look-up for every player."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from club.members.models import Player
from club.members.names import sort_key
from club.standings.figures import ESTABLISHED_AFTER, FIRST_RATING
from club.standings.models import Standing
from club.standings.periods import Period

_TOTALS = ("rating", "matches", "wins", "duraks", "points")
_BEFORE_ANY_MATCH = (FIRST_RATING, 0, 0, 0, 0)


@dataclass(slots=True)
class Line:
    player_id: int
    name: str
    erased: bool
    provisional: bool
    rating: int  # At the end of the period. The figures below count the period alone.
    change: int
    matches: int
    wins: int
    duraks: int
    points: int
    rank: int = 0


def all_time() -> list[Line]:
    """By rating, with provisional players after all the others. Erased players have left."""
    lines = [line for line in _lines(Period()) if not line.erased]
    return _ranked(lines, lambda line: (line.provisional, -line.rating))


def rank_of(standing: Standing) -> int:
    """A player's rank in `all_time`, from their newest Standing, without making the whole list."""
    established, higher = Q(matches__gte=ESTABLISHED_AFTER), Q(rating__gt=standing.rating)
    ahead = established | higher if standing.provisional else established & higher
    newest = _newest_standings(Period(), Player.objects.filter(erased=False))
    return newest.filter(ahead).count() + 1


def during(period: Period) -> list[Line]:
    """By points. Erased players keep their place, or erasing would crown someone else."""
    return _ranked(
        _lines(period), lambda line: (-line.points, line.matches, -line.wins, line.duraks)
    )


def _lines(period: Period) -> list[Line]:
    ends = _newest(period, "player__username", "player__erased")
    starts = {}
    if period.after:
        starts = {row[0]: row[1:] for row in _newest(Period(last=period.after))}
    lines = []
    for player, rating, matches, wins, duraks, points, name, erased in ends:
        start = starts.get(player, _BEFORE_ANY_MATCH)
        lines.append(
            Line(
                player,
                name,
                erased,
                provisional=matches < ESTABLISHED_AFTER,
                rating=rating,
                change=rating - start[0],
                matches=matches - start[1],
                wins=wins - start[2],
                duraks=duraks - start[3],
                points=points - start[4],
            )
        )
    return lines


def _newest(period: Period, *extra: str) -> list[tuple[Any, ...]]:
    newest = _newest_standings(period, Player.objects.all())
    return list(newest.values_list("player", *_TOTALS, *extra))


def _newest_standings(period: Period, players: QuerySet[Player]) -> QuerySet[Standing]:
    """Each player's last Standing in the period."""
    own = Standing.objects.filter(player=OuterRef("pk"), sequence__gt=period.after)
    if period.last is not None:
        own = own.filter(sequence__lte=period.last)
    newest = players.values(newest=Subquery(own.order_by("-sequence").values("pk")[:1]))
    return Standing.objects.filter(pk__in=newest)


def _ranked(lines: list[Line], merit: Callable[[Line], tuple[int, ...]]) -> list[Line]:
    """Equal merit shares the better rank."""
    lines.sort(key=lambda line: (merit(line), sort_key(line.name)))
    ranks: dict[tuple[int, ...], int] = {}
    for position, line in enumerate(lines, 1):
        line.rank = ranks.setdefault(merit(line), position)
    return lines

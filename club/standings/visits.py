"""When people came to the club: to a night, or to a match against other people."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from django.db.models import Count, Max, Min, OuterRef, Subquery
from django.utils import timezone

from club.members.models import Player
from club.nights.models import Attendance
from club.standings.models import Placing, Season, Standing
from game.models import Match, Seat

_UNRATED = Match.Kind.FRIENDLY, Match.Kind.REAL_UNRATED


def first_came() -> dict[int, date]:
    """The day of each player's first visit."""
    return _days(sorted(_visits(Min, "sequence", None), reverse=True))


def last_came(before: datetime | None = None) -> dict[int, date]:
    return _days(sorted(_visits(Max, "-sequence", before)))


def nights_in(season: Season | None) -> Counter[int]:
    """At how many of its nights each player got a place."""
    placings = Placing.objects.filter(night__season=season.pk if season else 0)
    return Counter(dict(placings.values_list("player").annotate(Count("pk"))))


def _visits(extreme: Any, order: str, before: datetime | None) -> Iterator[tuple[datetime, int]]:
    """Each player's first or last night, rated match and other match."""
    # Whoever was checked out may have been ticked by mistake. If they played, their matches tell.
    nights = Attendance.objects.exclude(status=Attendance.Status.LEFT, night__from_totals=False)
    matches = Match.objects.filter(sequence__isnull=False)
    if before:
        nights, matches = (
            nights.filter(night__opened_at__lt=before),
            matches.filter(ended_at__lt=before),
        )
    # Rated matches are most of history, and a player's Standings are an index to theirs.
    ends = matches.filter(sequence=OuterRef("sequence")).values("ended_at")
    own = Standing.objects.filter(player=OuterRef("pk")).annotate(at=Subquery(ends))
    rated = Subquery(own.filter(at__isnull=False).order_by(order).values("at")[:1])
    unrated = Seat.objects.filter(match__in=matches.filter(kind__in=_UNRATED)).order_by()
    for found in (
        nights.values_list("player").annotate(extreme("night__opened_at")),
        Player.objects.values_list("pk", rated),
        unrated.values_list("player").annotate(extreme("match__ended_at")),
    ):
        yield from ((moment, player) for player, moment in found if moment)


def _days(visits: list[tuple[datetime, int]]) -> dict[int, date]:
    zone = timezone.get_current_timezone()
    moments = {player: moment for moment, player in visits}
    return {player: moment.astimezone(zone).date() for player, moment in moments.items()}

"""When people came to the club: to a night, or to a match against other people."""

from collections import Counter
from collections.abc import Collection
from datetime import date, datetime
from functools import reduce
from operator import itemgetter, or_
from typing import Any

from django.db.models import Count, Exists, Max, OuterRef, Subquery
from django.utils import timezone

from club.members.models import Player
from club.nights.models import Attendance
from club.standings.models import Placing, Season, Standing
from game.models import Match, Seat

_UNRATED = Match.Kind.FRIENDLY, Match.Kind.REAL_UNRATED


def came_before(moment: datetime, among: Collection[int]) -> set[int]:
    nights, rated, unrated = _visits(moment)
    own = nights.filter(player=OuterRef("pk")), rated, unrated.filter(player=OuterRef("pk"))
    players = Player.objects.filter(reduce(or_, map(Exists, own)), pk__in=among)
    return set(players.values_list("pk", flat=True))


def last_came(before: datetime | None = None, since: datetime | None = None) -> dict[int, date]:
    nights, rated, unrated = _visits(before, since)
    latest = (
        *nights.annotate(Max("night__opened_at")),
        *Player.objects.values_list("pk", Subquery(rated.order_by("-sequence").values("at")[:1])),
        *unrated.annotate(Max("match__ended_at")),
    )
    moments = dict(sorted((each for each in latest if each[1]), key=itemgetter(1)))
    zone = timezone.get_current_timezone()
    return {
        player: moment.astimezone(zone).date()
        for player, moment in moments.items()
        if not since or moment >= since
    }


def nights_in(season: Season | None) -> Counter[int]:
    """At how many of its nights each player got a place."""
    placings = Placing.objects.filter(night__season=season.pk if season else 0)
    return Counter(dict(placings.values_list("player").annotate(Count("pk"))))


def _visits(before: datetime | None, since: datetime | None = None) -> tuple[Any, Any, Any]:
    """Who was at nights, the outer query's player's rated matches, and who was in other matches."""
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
    if since:  # Not the rated ones: they are read from the newest, and the first is enough.
        nights, matches = (
            nights.filter(night__opened_at__gte=since),
            matches.filter(ended_at__gte=since),
        )
    unrated = Seat.objects.filter(match__in=matches.filter(kind__in=_UNRATED)).order_by()
    return nights.values_list("player"), own.filter(at__isnull=False), unrated.values_list("player")

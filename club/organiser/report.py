"""What happened in the club between two days."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from club.members.models import Player
from club.nights import days
from club.nights.models import Night
from club.nights.scores import why_unsettled
from club.scoring.ranking import Row, Unsettled
from club.standings import seasons, visits
from club.standings.models import EarlierPlace, Placing, Season

# Whoever has stayed away for this long at the report's end has stopped coming.
STOPPED_AFTER = timedelta(days=91)
# These keep it to two pages.
MOST_NAMES = 60
MOST_TITLES = 16
MOST_LEAGUE_ROWS = 90


class Names(NamedTuple):
    shown: list[str]
    more: int


class Bar(NamedTuple):
    night: Night
    players: int
    height: int  # In hundredths of the tallest.


@dataclass
class Report:
    first: date
    last: date

    @property
    def _start(self) -> datetime:
        return days.at(self.first, time.min)

    @property
    def _end(self) -> datetime:
        return days.at(self.last + timedelta(days=1), time.min)

    @cached_property
    def _placings(self) -> QuerySet[Placing]:
        return Placing.objects.filter(
            night__opened_at__gte=self._start, night__opened_at__lt=self._end
        )

    @cached_property
    def bars(self) -> list[Bar]:
        """One for each night that was held."""
        players = dict(self._placings.values_list("night").annotate(Count("pk")))
        nights = Night.objects.filter(pk__in=players).order_by("opened_at", "pk")
        most = max(players.values(), default=1)
        return [Bar(night, players[night.pk], 100 * players[night.pk] // most) for night in nights]

    @property
    def average(self) -> float:
        return fmean(bar.players for bar in self.bars)

    @property
    def busiest(self) -> Bar:
        return max(self.bars, key=lambda bar: bar.players)

    @cached_property
    def _last_came(self) -> dict[int, date]:
        """Of those who came in these days or shortly before."""
        return visits.last_came(self._end, since=days.at(self.first - STOPPED_AFTER, time.min))

    @cached_property
    def _came(self) -> set[int]:
        return {pk for pk, day in self._last_came.items() if day >= self.first}

    @property
    def people(self) -> int:
        return len(self._came)

    @property
    def guests(self) -> int:
        guests = Player.objects.filter(membership=Player.Membership.GUEST)
        return len(self._came.intersection(guests.values_list("pk", flat=True)))

    @cached_property
    def newcomers(self) -> Names:
        """Members who came for the first time. The club may be older than its records."""
        first_night = Night.objects.order_by("opened_at").values("pk")[:1]
        old_hands = {
            *visits.came_before(self._start, among=self._came),
            *Placing.objects.filter(night__in=first_night).values_list("player", flat=True),
            *EarlierPlace.objects.filter(year__lt=self.first.year).values_list("player", flat=True),
        }
        return self._members(self._came - old_hands)

    @cached_property
    def stopped(self) -> Names:
        """Members who came in these days or shortly before, and not in their last three months."""
        until = min(self.last, days.today()) - STOPPED_AFTER
        return self._members(pk for pk, day in self._last_came.items() if day < until)

    @cached_property
    def champions(self) -> list[tuple[Season, Unsettled | None]]:
        ended = Season.objects.filter(last_day__range=(self.first, self.last))
        latest = list(ended.prefetch_related("champions")[:MOST_TITLES])
        return [(each, seasons.why_unsettled(each)) for each in reversed(latest)]

    @cached_property
    def earlier_champions(self) -> list[EarlierPlace]:
        won = EarlierPlace.objects.filter(rank=1, year__range=(self.first.year, self.last.year))
        return list(won.select_related("player")[: MOST_TITLES - len(self.champions)])[::-1]

    @cached_property
    def tournaments(self) -> list[tuple[Placing, Unsettled | None]]:
        """The winners of nights that have a name."""
        won = self._placings.filter(rank=1).exclude(night__name="").order_by("-night__opened_at")
        latest = list(won.select_related("night", "player")[:MOST_TITLES])
        return [(each, why_unsettled(each.night)) for each in reversed(latest)]

    @cached_property
    def season(self) -> Season | None:
        """Of the seasons in these days the one that had most nights, or else the latest."""
        during = Season.objects.filter(
            Q(last_day=None) | Q(last_day__gte=self.first), first_day__lte=self.last
        )
        held = Counter(bar.night.season_id for bar in self.bars)
        return max(during, key=lambda each: held[each.pk], default=None)

    @cached_property
    def table(self) -> tuple[list[Row], int, Unsettled | None]:
        """That season's first rows, how many more it has, and whether it is final."""
        if not self.season:
            return [], 0, None
        standings = seasons.standings_of(self.season)
        rows = standings.rows
        return rows[:MOST_LEAGUE_ROWS], len(rows[MOST_LEAGUE_ROWS:]), standings.unsettled

    def _members(self, ids: Iterable[int]) -> Names:
        members = Player.objects.filter(pk__in=list(ids), erased=False).exclude(membership="guest")
        names = list(members.by_name().values_list("username", flat=True))
        return Names(names[:MOST_NAMES], len(names[MOST_NAMES:]))

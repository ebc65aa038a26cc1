"""Results of which only the totals are known: a past night, or a whole earlier season."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext

from club.members import access, accounts
from club.members.models import Player
from club.members.names import name_key
from club.nights import days
from club.nights.attendance import announce
from club.nights.logged import Logged as NightLogged
from club.nights.models import Attendance, Night, Total
from club.nights.wording import where_it_counts
from club.results.change import Change, LogEntry, Reach, Written
from club.results.logged import Logged
from club.results.matches import season_on
from club.site.models import Club
from club.standings.models import EarlierPlace, Season
from game.runtime import news
from game.runtime.refused import Refused


class Finisher(NamedTuple):
    player: Player  # Not yet stored, if they are new to the club.
    place: int
    points: float | None


@dataclass
class SaveTotals(Change):
    """Store a past night, or with `night_id` put one right. It is not rated."""

    day: date
    name: str
    season: Season | None
    rounds: int  # With 0, a league scores it by place.
    finishers: Sequence[Finisher]
    night_id: int | None = None

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        days.require_usable(self.day)
        _require_each_once(self.finishers, least=2)
        if self.night_id is None:
            self.night = Night(is_open=False, from_totals=True, rated=False, real_cards=True)
            self.night.rules_key = Club.load().rules_key
            return Reach(seasons=[self.season])
        if not (night := Night.objects.filter(pk=self.night_id, from_totals=True).first()):
            raise Refused("no_night", gettext("There is no such night."))
        self.night = night
        return Reach(nights=[night], seasons=[self.season])

    def write(self, by: Player) -> Written:
        night, twins = self.night, self._twins()
        night.name, night.rounds_planned = self.name, self.rounds
        night.opened_at = night.ended_at = days.end_of(self.day)
        night.season, night.kept_out = self.season, not self.season and bool(season_on(self.day))
        night.save()
        night.totals.all().delete()
        night.attendances.all().delete()
        log = [LogEntry(NightLogged.TOTALS_SAVED, {"number": night.pk})]
        for player, place, points in self.finishers:
            if player.pk is None:
                player = accounts.create(player.username, None, player.membership)
                log.append(LogEntry(Logged[f"NOW_{player.membership.upper()}"], player=player))
            Total.objects.create(night=night, player=player, place=place, points=points)
            night.attendances.create(player=player, status=Attendance.Status.LEFT)
        announce()
        twice = gettext(
            "“%(night)s” is stored already, with some of these players. Both would count."
        )
        return Written(
            log,
            where_it_counts(night),
            new_nights=[night.pk],
            side_effects=[twice % {"night": each} for each in twins],
        )

    def _twins(self) -> list[Night]:
        """The other nights of a newly given day at which any of these players were."""
        if self.night.pk and self.night.day == self.day:
            return []
        came = Attendance.objects.filter(player__in=[each.player.pk for each in self.finishers])
        nights = Night.objects.filter(pk__in=came.values("night"), opened_at__date=self.day)
        return list(nights.order_by("pk"))


@dataclass
class SaveEarlierSeason(Change):
    """Store an earlier season's table, in place of the one that has the row `replaces`.

    A finisher who is new to the club is kept as a name alone. Without finishers it is removed.
    """

    year: int
    title: str
    finishers: Sequence[Finisher]
    replaces: int | None = None

    def check(self, by: Player) -> Reach:
        access.require_admin(by)
        _require_each_once(self.finishers, least=0 if self.replaces else 1)
        row = EarlierPlace.objects.filter(pk=self.replaces or 0).first()
        self._old = list(row.table()) if row else []
        same = EarlierPlace.objects.filter(year=self.year, title=self.title)
        if self.finishers and same.exclude(pk__in=[each.pk for each in self._old]).exists():
            said = gettext("“%(season)s” is in the archive already. Correct it on its own page.")
            raise Refused("season_exists", said % {"season": same[0]})
        return Reach()

    def write(self, by: Player) -> Written:
        EarlierPlace.objects.filter(pk__in=[each.pk for each in self._old]).delete()
        rows = EarlierPlace.objects.bulk_create(
            EarlierPlace(
                year=self.year,
                title=self.title,
                player=player if player.pk else None,
                name="" if player.pk else player.username,
                rank=place,
                points=points,
            )
            for player, place, points in self.finishers
        )
        news.changed("league")
        champions = {row.holder for row in rows if row.rank == 1}
        loss = gettext("%(name)s would no longer be champion of “%(season)s”.")
        what = Logged.EARLIER_SEASON_SAVED if rows else Logged.EARLIER_SEASON_REMOVED
        return Written(
            [LogEntry(what, {"year": self.year})],
            gettext("The season is saved.") if rows else gettext("The season is removed."),
            side_effects=[
                loss % {"name": row.holder, "season": row}
                for row in self._old
                if row.rank == 1 and row.holder not in champions
            ],
        )


def _require_each_once(finishers: Sequence[Finisher], least: int) -> None:
    seen = set()
    for player, _place, _points in finishers:
        if (key := player.pk or name_key(player.username)) in seen:
            raise Refused("twice", gettext("%(name)s is in the list twice.") % {"name": player})
        seen.add(key)
    if len(finishers) < least:
        raise Refused("too_few", gettext("There are too few names in this list."))

"""Starting, ending and mending seasons, and what their days take in."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta

from django.db.models import Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from club.members import access
from club.members.models import Player
from club.nights import days
from club.nights.attendance import announce
from club.nights.models import Night, NightMatch
from club.nights.wording import not_final
from club.results.change import Change, LogEntry, Reach, Written
from club.results.logged import Logged
from club.standings.models import MatchPoints, Season, StatusAtEnd
from club.standings.seasons import standings_of, why_unsettled
from game.models import Match
from game.runtime import news
from game.runtime.refused import Refused

A_DAY = timedelta(days=1)

Span = tuple[date, date | None]  # A first and a last day. None is open-ended.


@dataclass
class StartSeason(Change):
    """Start a season. Without a day it starts today, or with tonight's night."""

    name: str
    first_day: date | None = None
    best_nights: int | None = None

    def check(self, by: Player) -> Reach:
        access.require_admin(by)
        if running := Season.running():
            raise Refused(
                "season_running",
                _("“%(season)s” is still running. End it first.") % {"season": running},
            )
        if self.first_day:
            _require_after(Season.objects.first(), self.first_day)
        return Reach()

    def write(self, by: Player) -> Written:
        tonight, previous = Night.tonight(), Season.objects.first()
        today = min(tonight.day if tonight else date.max, timezone.localdate())
        first_day = self.first_day or max(today, (previous and previous.last_day) or today)
        season = Season.objects.create(
            name=self.name, first_day=first_day, best_nights=self.best_nights
        )
        said = _with_nights(_("The season has started."), _take_in(season, first_day, None))
        return Written([LogEntry(Logged.SEASON_STARTED, {"season": self.name})], said)


@dataclass
class SeasonChange(Change):
    """An admin's change to one season."""

    season_id: int

    def check(self, by: Player) -> Reach:
        access.require_admin(by)
        if not (season := Season.objects.filter(pk=self.season_id).first()):
            raise Refused("no_season", _("That season has been removed."))
        self.season = season
        return Reach(seasons=[season])


class EndSeason(SeasonChange):
    def write(self, by: Player) -> Written:
        season = self.season
        if season.last_day:
            raise Refused("season_over", _("That season has already ended."))
        season.last_day = max(season.first_day, timezone.localdate())
        season.save()
        said = _("The season has ended.")
        if unsettled := why_unsettled(season):
            later = _("Its champion is named once its standings are final.")
            said = f"{said} {not_final(unsettled)} {later}"
        entry = LogEntry(Logged.SEASON_ENDED, {"season": season.name})
        return Written([entry], said, is_warning=bool(unsettled))


class ReopenSeason(SeasonChange):
    """Undo the ending of the newest season. What was played since then counts for it."""

    def write(self, by: Player) -> Written:
        season, last_day = self.season, self.season.last_day
        if season != Season.objects.first() or last_day is None:
            raise Refused("not_last_season", _("Only the season that ended last can be reopened."))
        season.last_day = None
        season.save()
        StatusAtEnd.objects.filter(season=season).delete()
        said = _with_nights(_("The season is running again."), _take_in(season, last_day, None))
        return Written([LogEntry(Logged.SEASON_REOPENED, {"season": season.name})], said)


class RemoveSeason(SeasonChange):
    def write(self, by: Player) -> Written:
        if standings_of(self.season).rows:
            raise Refused("season_played", _("Only a season with no results can be removed."))
        entry = LogEntry(Logged.SEASON_REMOVED, {"season": self.season.name})
        self.season.delete()
        announce()
        return Written([entry], _("The season is removed."))


@dataclass
class ChangeSeason(SeasonChange):
    """Change a season.

    Only a running season takes `best_nights`, and only an ended one `last_day`.
    """

    name: str
    first_day: date
    last_day: date | None
    best_nights: int | None

    def check(self, by: Player) -> Reach:
        super().check(by)
        self._previous = Season.objects.filter(pk__lt=self.season_id).first()
        self._following = Season.objects.filter(pk__gt=self.season_id).last()
        moves = (self.first_day, self.last_day) != (self.season.first_day, self.season.last_day)
        return Reach(seasons=[self.season, *[self._previous, self._following] * moves])

    def write(self, by: Player) -> Written:
        season, log = self.season, []
        if (self.last_day is None) != (season.last_day is None):
            raise Refused(
                "season_changed", _("The season was ended or reopened meanwhile. Look at it again.")
            )
        if self.last_day and self.last_day < self.first_day:
            raise Refused("season_backwards", _("The last day cannot be before the first."))
        if self.name != season.name:
            log.append(LogEntry(Logged.SEASON_RENAMED, {"old": season.name, "season": self.name}))
        if not season.last_day and self.best_nights != season.best_nights:
            season.best_nights = self.best_nights
            what = Logged.SEASON_BY_NIGHTS if self.best_nights else Logged.SEASON_BY_MATCHES
            log.append(LogEntry(what, {"season": self.name, "nights": self.best_nights or 0}))
        if self.first_day != season.first_day:
            _require_after(self._previous, self.first_day)
            moved = {"season": self.name, "day": str(self.first_day)}
            log.append(LogEntry(Logged.SEASON_START_MOVED, moved))
        if self.last_day and self.last_day != season.last_day:
            _require_before(self._following, self.last_day)
            moved = {"season": self.name, "day": str(self.last_day)}
            log.append(LogEntry(Logged.SEASON_END_MOVED, moved))
        old, new = (season.first_day, season.last_day), (self.first_day, self.last_day)
        taken = [night for span in _outside(new, old) for night in _take_in(season, *span)]
        left = [night for span in _outside(old, new) for night in _let_go(season, *span)]
        # A day that it shared with a neighbour is now that one's alone.
        if self._previous and self._previous.last_day == old[0] < self.first_day:
            _take_in(self._previous, old[0], old[0])
        if self._following and old[1] == self._following.first_day and self.last_day != old[1]:
            _take_in(self._following, self._following.first_day, self._following.first_day)
        season.name, season.first_day, season.last_day = self.name, self.first_day, self.last_day
        season.save()
        left_now = Night.objects.filter(pk__in=[night.pk for night in left]).order_by("opened_at")
        return Written(
            log,
            _with_nights(_("The season is saved."), taken),
            side_effects=[_would_count(night) for night in left_now],
        )


def _outside(span: Span, other: Span) -> Iterator[Span]:
    """The days of `span` that lie before and after `other`. Both have ended, or neither."""
    (first, last), (other_first, other_last) = span, other
    if first < other_first:
        yield first, min(last or other_first, other_first - A_DAY)
    if last and other_last and last > other_last:
        yield max(first, other_last + A_DAY), last


def _take_in(season: Season, first: date, last: date | None) -> list[Night]:
    """Let the season count whatever has no season yet on these days. Gives the nights."""
    nights = _nights_on(first, last).filter(season=None, kept_out=False)
    return _reassign(nights, _casual_on(first, last).filter(season=None), season)


def _let_go(season: Season, first: date, last: date | None) -> list[Night]:
    nights = _nights_on(first, last).filter(season=season)
    return _reassign(nights, _casual_on(first, last).filter(season=season), None)


def _reassign(
    nights: QuerySet[Night], casual: QuerySet[MatchPoints], season: Season | None
) -> list[Night]:
    moved = list(nights.order_by("opened_at"))
    deals = NightMatch.objects.filter(table__round__night__in=moved).values("match")
    MatchPoints.objects.filter(match__in=deals).update(season=season)
    Night.objects.filter(pk__in=[night.pk for night in moved]).update(season=season)
    casual.update(season=season)
    news.changed("league")
    announce()
    return moved


def _nights_on(first: date, last: date | None) -> QuerySet[Night]:
    until = Q(opened_at__lt=days.at(last + A_DAY, time.min)) if last else Q()
    return Night.objects.filter(until, opened_at__gte=days.at(first, time.min))


def _casual_on(first: date, last: date | None) -> QuerySet[MatchPoints]:
    """The points of the matches outside nights. An evening's later ones stay with its first."""
    until = Q(ended_at__lt=days.beginning_of(last + A_DAY)) if last else Q()
    matches = Match.objects.filter(until, ended_at__gte=days.beginning_of(first))
    casual = matches.exclude(pk__in=NightMatch.objects.values("match"))
    return MatchPoints.objects.filter(match__in=casual)


def _would_count(night: Night) -> str:
    if night.season is None:
        return _("“%(night)s” would count for no season.") % {"night": night}
    return _("“%(night)s” would count for “%(season)s”.") % {"night": night, "season": night.season}


def _with_nights(said: str, taken: list[Night]) -> str:
    if not taken:
        return said
    dates = ", ".join(formats.date_format(night.day, "SHORT_DATE_FORMAT") for night in taken)
    more = _("These nights now count for it, unless you change that on their pages: %(dates)s")
    return f"{said} {more % {'dates': dates}}"


def _require_after(previous: Season | None, day: date) -> None:
    """Refuse a start before the day on which the last season ended."""
    days.require_usable(day)
    if previous and previous.last_day and previous.last_day > day:
        raise Refused(
            "seasons_overlap",
            _("“%(season)s” ran until %(day)s. Choose a later first day, or mend its dates first.")
            % {"season": previous, "day": formats.date_format(previous.last_day)},
        )


def _require_before(following: Season | None, day: date) -> None:
    days.require_usable(day)
    if following and following.first_day < day:
        raise Refused(
            "seasons_overlap",
            _("“%(season)s” began on %(day)s. Choose an earlier last day, or mend its dates first.")
            % {"season": following, "day": formats.date_format(following.first_day)},
        )

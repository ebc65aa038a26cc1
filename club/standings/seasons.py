"""Starting, ending and mending seasons, and naming their champions."""

from datetime import date, datetime, time, timedelta

from django.db.models import F, Q
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from club.members.models import Player
from club.site.action_log import log_action
from club.standings import days
from club.standings.logged import Logged
from club.standings.models import EarlierChampion, Season
from club.standings.season_table import table_of
from club.standings.signals import night_in_play
from game.matches.results import latest_sequence, sequence_before
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

Edge = tuple[datetime, int]  # A moment, and the number of the last match before it.


def start_season(
    name: str, by: Player | None, first_day: date | None = None, best_nights: int | None = None
) -> Season:
    """Without a day it starts now, though a league takes in tonight's night."""
    with exclusive():
        if running := Season.running():
            raise Refused(
                "season_running",
                _("“%(season)s” is still running. End it first.") % {"season": running},
            )
        previous = Season.objects.first()
        if first_day:
            started_at, after = _start_on(first_day, previous)
        elif best_nights:
            day = night.day if (night := night_in_play()) else timezone.localdate()
            started_at, after = _after(previous, _edge_before(day))
        else:
            started_at, after = _after(previous, (timezone.now(), latest_sequence()))
        log_action(by, Logged.SEASON_STARTED, season=name)
        _announce()
        return Season.objects.create(
            name=name, started_at=started_at, after_sequence=after, best_nights=best_nights
        )


def end_season(season_id: int, by: Player | None) -> Season:
    with exclusive():
        season = Season.objects.filter(pk=season_id, ended_at=None).first()
        if season is None:
            raise Refused("season_over", _("That season has already ended."))
        season.ended_at, season.last_sequence = timezone.now(), latest_sequence()
        season.save()
        crown(season)
        log_action(by, Logged.SEASON_ENDED, season=season.name)
        _announce()
    return season


def reopen_season(season_id: int, by: Player) -> Season:
    """Undo the ending of the newest season. Matches played since then count towards it."""
    with exclusive():
        season = Season.objects.first()
        if season is None or season.pk != season_id or season.ended_at is None:
            raise Refused("not_last_season", _("Only the season that ended last can be reopened."))
        season.ended_at = season.last_sequence = None
        season.save()
        season.champions.clear()
        log_action(by, Logged.SEASON_REOPENED, season=season.name)
        _announce()
    return season


def change_season(
    season_id: int,
    by: Player | None,
    *,
    name: str,
    first_day: date,
    last_day: date | None,
    best_nights: int | None,
) -> None:
    """Only a running season takes `best_nights`, and only an ended one `last_day`."""
    with exclusive():
        season = _stored(season_id)
        if (last_day is None) != (season.ended_at is None):
            raise Refused(
                "season_changed", _("The season was ended or reopened meanwhile. Look at it again.")
            )
        if name != season.name:
            log_action(by, Logged.SEASON_RENAMED, old=season.name, season=name)
            season.name = name
        if not season.ended_at and best_nights != season.best_nights:
            season.best_nights = best_nights
            what = Logged.SEASON_BY_NIGHTS if best_nights else Logged.SEASON_BY_MATCHES
            log_action(by, what, season=name, nights=best_nights or 0)
        moved = _move_edges(season, first_day, last_day, by)
        season.save()
        if moved and season.ended_at:
            crown(season)
        _announce()


def remove_season(season_id: int, by: Player) -> None:
    with exclusive():
        season = _stored(season_id)
        if table_of(season).rows:
            raise Refused("season_played", _("Only a season with no results can be removed."))
        log_action(by, Logged.SEASON_REMOVED, season=season.name)
        season.delete()
        _announce()


def add_earlier_champion(year: int, name: str, title: str, by: Player | None) -> EarlierChampion:
    """A name that is no member's is kept as text."""
    with exclusive():
        player = Player.objects.filter(erased=False).meant(name)
        champion, is_new = EarlierChampion.objects.get_or_create(
            year=year, title=title, player=player, name="" if player else name
        )
        if is_new:
            log_action(by, Logged.CHAMPION_ADDED, player, year=year)
            _announce()
    return champion


def remove_earlier_champion(champion_id: int, by: Player) -> None:
    with exclusive():
        if champion := EarlierChampion.objects.filter(pk=champion_id).first():
            log_action(by, Logged.CHAMPION_REMOVED, champion.player, year=champion.year)
            champion.delete()
            _announce()


def moment_for_result(day: date) -> datetime | None:
    """When a result of that day counts: after the day's others. None means now.

    On the last day of a season, it belongs to that season.
    """
    days.require_usable(day)
    moment = days.at(day, time(23, 59))
    until = min(moment, timezone.now())
    closing = Season.objects.filter(ended_at__gt=days.beginning_of(day), ended_at__lte=until)
    if ended_at := closing.values_list("ended_at", flat=True).last():
        return ended_at - timedelta.resolution
    return moment if day < timezone.localdate() else None


def make_room(sequence: int, at: datetime) -> None:
    """Move the seasons' edges that lie after a backdated result."""
    for edge, moment in (("after_sequence", "started_at"), ("last_sequence", "ended_at")):
        later = Q((f"{edge}__gte", sequence)) | Q((edge, sequence - 1), (f"{moment}__gt", at))
        Season.objects.filter(later).update(**{edge: F(edge) + 1})


def close_gap(sequence: int) -> None:
    """Move the seasons' edges that lie after a result that has given up its number."""
    for edge in ("after_sequence", "last_sequence"):
        Season.objects.filter(Q((f"{edge}__gte", sequence))).update(**{edge: F(edge) - 1})


def crown(season: Season) -> None:
    season.champions.set(_leaders(season))


def crown_champions() -> None:
    """Name the champions again after ratings were rebuilt. A league follows its nights instead."""
    for season in Season.objects.filter(best_nights=None).exclude(ended_at=None):
        leaders = _leaders(season)
        with exclusive():
            same = Season.objects.filter(started_at=season.started_at, ended_at=season.ended_at)
            if same.filter(pk=season.pk).exists():
                season.champions.set(leaders)


def _leaders(season: Season) -> list[int]:
    return [line.player_id for line in table_of(season).rows if line.rank == 1]


def _move_edges(season: Season, first_day: date, last_day: date | None, by: Player | None) -> bool:
    """A day that stays the same keeps its exact moment."""
    if (first_day, last_day) == (season.first_day, season.last_day):
        return False
    if last_day and last_day < first_day:
        raise Refused("season_backwards", _("The last day cannot be before the first."))
    if first_day != season.first_day:
        previous = Season.objects.filter(pk__lt=season.pk).first()
        season.started_at, season.after_sequence = _start_on(first_day, previous)
        log_action(by, Logged.SEASON_START_MOVED, season=season.name, day=first_day.isoformat())
    if last_day and last_day != season.last_day:
        following = Season.objects.filter(pk__gt=season.pk).last()
        season.ended_at, season.last_sequence = _end_on(last_day, following)
        log_action(by, Logged.SEASON_END_MOVED, season=season.name, day=last_day.isoformat())
    return True


def _start_on(day: date, previous: Season | None) -> Edge:
    """On the day that the last season ended, it takes over from that one."""
    days.require_usable(day)
    if previous and previous.ended_at and previous.ended_at >= days.at(day, time.max):
        raise Refused(
            "seasons_overlap",
            _("“%(season)s” ran until %(day)s. Choose a later first day, or mend its dates first.")
            % {"season": previous, "day": formats.date_format(previous.last_day or day)},
        )
    return _after(previous, _edge_before(day))


def _end_on(day: date, following: Season | None) -> Edge:
    days.require_usable(day)
    moment, last = _edge_after(day)
    if following is None:
        return moment, last
    if following.started_at <= days.beginning_of(day):
        raise Refused(
            "seasons_overlap",
            _("“%(season)s” began on %(day)s. Choose an earlier last day, or mend its dates first.")
            % {"season": following, "day": formats.date_format(following.first_day)},
        )
    return min(moment, following.started_at), min(last, following.after_sequence)


def _edge_before(day: date) -> Edge:
    """The date turns at midnight, but an evening's later matches stay with its first ones."""
    return min(days.at(day, time.min), timezone.now()), sequence_before(days.beginning_of(day))


def _edge_after(day: date) -> Edge:
    _midnight, last = _edge_before(day + timedelta(days=1))
    return min(days.at(day, time.max), timezone.now()), last


def _after(previous: Season | None, edge: Edge) -> Edge:
    if previous is None or previous.ended_at is None:
        return edge
    return max(edge[0], previous.ended_at), max(edge[1], previous.last_sequence or 0)


def _stored(season_id: int) -> Season:
    season = Season.objects.filter(pk=season_id).first()
    if season is None:
        raise Refused("no_season", _("That season has been removed."))
    return season


def _announce() -> None:
    news.changed("league", "results")

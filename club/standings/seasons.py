"""Starting and ending seasons, and naming their champions."""

from datetime import datetime

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from club.members.models import Player
from club.site.action_log import log_action
from club.standings import leaderboard, periods
from club.standings.logged import Logged
from club.standings.models import Season
from game.matches.results import latest_sequence, sequence_before
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused


def start_season(name: str, by: Player, since: datetime | None = None) -> Season:
    """Start now, or reach back to `since`, though never into the season before."""
    with exclusive():
        if running := Season.running():
            raise Refused(
                "season_running",
                _("“%(season)s” is still running. End it first.") % {"season": running},
            )
        started_at = since or timezone.now()
        after = sequence_before(since) if since else latest_sequence()
        if previous := Season.objects.first():
            started_at = max(started_at, previous.ended_at or started_at)
            after = max(after, previous.last_sequence or 0)
        log_action(by, Logged.SEASON_STARTED, season=name)
        news.changed("results")
        return Season.objects.create(name=name, started_at=started_at, after_sequence=after)


def end_season(season_id: int, by: Player) -> Season:
    with exclusive():
        season = Season.objects.filter(pk=season_id, ended_at=None).first()
        if season is None:
            raise Refused("season_over", _("That season has already ended."))
        season.ended_at, season.last_sequence = timezone.now(), latest_sequence()
        season.save()
        season.champions.set(_leaders(season))
        log_action(by, Logged.SEASON_ENDED, season=season.name)
        news.changed("results")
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
        news.changed("results")
    return season


def make_room(sequence: int, at: datetime) -> None:
    """Move the seasons' edges that lie after a backdated result."""
    for edge, moment in (("after_sequence", "started_at"), ("last_sequence", "ended_at")):
        later = Q((f"{edge}__gte", sequence)) | Q((edge, sequence - 1), (f"{moment}__gt", at))
        Season.objects.filter(later).update(**{edge: F(edge) + 1})


def crown_champions() -> None:
    """Name each past season's champions again, after its standings may have changed."""
    for season in Season.objects.exclude(ended_at=None):
        leaders = _leaders(season)
        with exclusive():
            if Season.objects.filter(pk=season.pk, ended_at=season.ended_at).exists():
                season.champions.set(leaders)


def _leaders(season: Season) -> list[int]:
    lines = leaderboard.during(periods.of_season(season))
    return [line.player_id for line in lines if line.rank == 1]

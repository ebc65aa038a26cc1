"""The standings' own copy of each finished club night.

A night works its places out from its deals, which is too slow for a page that shows a year of
nights. So it reports them here when it ends, and again whenever they change.
"""

from collections.abc import Sequence

from django.db.models import Q

from club.members.models import Player
from club.standings.models import LeagueNight, Placing, Season
from club.standings.seasons import crown
from game.runtime import news


def store_night(night: LeagueNight, placings: Sequence[Placing]) -> None:
    """Call it inside `exclusive()`."""
    withdraw_night(night.pk)  # It may have been in another season.
    night.players = len(placings)
    night.save()
    Placing.objects.bulk_create(placings)
    _changed(night)


def withdraw_night(night_id: int) -> None:
    """Call it inside `exclusive()`."""
    if night := LeagueNight.objects.filter(pk=night_id).first():
        night.delete()
        _changed(night)


def ask_again_about(*players: Player) -> None:
    """Have their nights reported anew."""
    LeagueNight.objects.filter(placings__player__in=players).update(outdated=True)
    news.housekeeping_due()


def _changed(night: LeagueNight) -> None:
    around = Q(started_at__lte=night.played_at, ended_at__gt=night.played_at)
    for season in Season.objects.filter(around).exclude(best_nights=None):
        crown(season)
    news.changed("league")

"""Making people members, guests or former members, which decides who is in a season."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from club.members import access
from club.members.models import Player
from club.nights.days import day_of, today
from club.nights.models import Attendance
from club.results.change import Change, LogEntry, Reach, Written
from club.results.logged import Logged
from club.standings.models import MatchPoints, Season, StatusAtEnd
from game.runtime import news


@dataclass
class SetMembership(Change):
    """The running season follows at once, and no ended one does."""

    player_ids: Sequence[int]
    membership: Player.Membership

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        return Reach(seasons=[Season.running()])

    def write(self, by: Player) -> Written:
        chosen = Player.objects.filter(pk__in=self.player_ids, erased=False)
        players = list(chosen.exclude(membership=self.membership))
        # As a former member, a guest would join the league.
        stay = [p for p in players if p.is_guest and self.membership == Player.Membership.FORMER]
        players = [player for player in players if player not in stay]
        StatusAtEnd.objects.bulk_create(
            (
                StatusAtEnd(season=season, player=player, was_guest=player.is_guest)
                for season in Season.objects.exclude(last_day=None)
                for player in _who_has_a_status_in(season, players)
            ),
            ignore_conflicts=True,
        )
        chosen.filter(pk__in=[player.pk for player in players]).update(membership=self.membership)
        news.changed("night", *(f"player:{player.pk}" for player in players))
        said = ngettext(
            "%(count)d status is changed.", "%(count)d statuses are changed.", len(players)
        )
        said %= {"count": len(players)}
        if stay:
            said = f"{said} {gettext('Guests stay guests, because they were never members.')}"
        what = Logged[f"NOW_{self.membership.name}"]
        return Written([LogEntry(what, player=player) for player in players], said, bool(stay))


def _who_has_a_status_in(season: Season, players: list[Player]) -> list[Player]:
    """Those who had joined by its end, or have results in it. Others may yet be given some."""
    came = Attendance.objects.filter(night__season=season, player__in=players)
    scored = MatchPoints.objects.filter(season=season, player__in=players)
    ids = set(came.values_list("player", flat=True).union(scored.values_list("player")))
    return [
        p for p in players if p.pk in ids or day_of(p.joined_at) <= (season.last_day or today())
    ]

"""A steward's rulings on a player's night: plus or minus points, and disqualification."""

from dataclasses import dataclass

from django.utils.translation import gettext

from club.members.models import Player
from club.nights.attendance import announce, check_out
from club.nights.logged import Logged
from club.results.change import LogEntry, Written
from club.results.nights import NightChange
from game.runtime.refused import Refused


@dataclass
class Adjust(NightChange):
    player: Player
    points: int | None  # None disqualifies.
    reason: str

    def write(self, by: Player) -> Written:
        night = self.night
        if night.from_totals or not night.attendances.filter(player=self.player).exists():
            said = gettext("Nothing was saved, because %(name)s was not at that night.")
            raise Refused("not_there", said % {"name": self.player})
        ruling = night.adjustments.create(
            player=self.player, points=self.points, reason=self.reason
        )
        if self.points is None and night.is_open:
            check_out(night, self.player.pk, by=by.pk)
        announce()
        what = Logged.DISQUALIFIED if self.points is None else Logged.ADJUSTED
        values = {"number": night.pk, "points": self.points or 0}
        return Written([LogEntry(what, values, self.player)], str(ruling))


@dataclass
class RemoveAdjustment(NightChange):
    adjustment_id: int

    def write(self, by: Player) -> Written:
        if not (ruling := self.night.adjustments.filter(pk=self.adjustment_id).first()):
            return Written()
        ruling.delete()
        announce()
        return Written(
            [LogEntry(Logged.ADJUSTMENT_REMOVED, {"number": self.night_id}, ruling.player)]
        )

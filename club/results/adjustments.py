"""A steward's rulings on a player's night: plus or minus points, and disqualification."""

from dataclasses import dataclass

from django.utils.translation import gettext

from club.members.models import Player
from club.nights.attendance import announce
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
        earlier = night.adjustments.filter(player=self.player, points=self.points).first()
        ruling = night.adjustments.create(
            player=self.player, points=self.points, reason=self.reason
        )
        announce()
        what = Logged.DISQUALIFIED if self.points is None else Logged.ADJUSTED
        values = {"number": night.pk, "points": self.points or 0}
        again = gettext("This would come on top of an earlier ruling. %(ruling)s")
        return Written(
            [LogEntry(what, values, self.player)],
            str(ruling),
            side_effects=[again % {"ruling": earlier}] if earlier else [],
        )


@dataclass
class RemoveAdjustment(NightChange):
    adjustment_id: int

    def write(self, by: Player) -> Written:
        if not (ruling := self.night.adjustments.filter(pk=self.adjustment_id).first()):
            return Written()
        ruling.delete()
        announce()
        entry = LogEntry(Logged.ADJUSTMENT_REMOVED, {"number": self.night_id}, ruling.player)
        if ruling.points is None and self.night.is_open:
            said = gettext("%(name)s is still checked out.") % {"name": ruling.player}
            return Written([entry], said, is_warning=True)
        return Written([entry])

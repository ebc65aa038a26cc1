"""Putting another person in the place of one who was ticked by mistake."""

from dataclasses import dataclass

from django.utils.translation import gettext

from club.members.models import Player
from club.nights.attendance import announce
from club.nights.logged import Logged
from club.nights.models import PLAYED, Attendance, Chair, NightMatch
from club.results.change import LogEntry, Reach, Written
from club.results.checks import require_not_erased
from club.results.deals import announce_table
from club.results.matches import places_in
from club.results.nights import NightChange
from game.matches import entered
from game.models import Match
from game.runtime.refused import Refused


@dataclass
class MendWrongPerson(NightChange):
    """`right` played where `wrong` was ticked. If `right` was seated too, they change places."""

    wrong: Player
    right: Player
    round: int | None = None  # Its number. Otherwise every round in which `wrong` was seated.

    def check(self, by: Player) -> Reach:
        super().check(by)
        if self.wrong == self.right:
            raise Refused("same_player", gettext("Choose two different players."))
        require_not_erased([self.right.pk])
        ticked = self.night.rounds.filter(tables__chairs__player=self.wrong)
        if self.round:
            ticked = ticked.filter(number=self.round)
        chairs = Chair.objects.filter(table__round__in=ticked, player__in=[self.wrong, self.right])
        self._chairs = list(chairs.select_related("table"))
        if not self._chairs:
            said = gettext("Nothing was saved, because %(name)s had no table in that round.")
            raise Refused("not_seated", said % {"name": self.wrong})
        deals = NightMatch.objects.filter(table__in=chairs.values("table")).select_related("match")
        self._matches = [deal.match for deal in deals if deal.match.status != Match.Status.ABORTED]
        dealing = any(not (c.table.done or c.table.real_cards) for c in self._chairs)
        if dealing or not all(match.was_entered for match in self._matches):
            raise Refused(
                "on_phones",
                gettext("That would change a table that played on phones, where nobody is ticked."),
            )
        return Reach([match.pk for match in self._matches if match.status in PLAYED], [self.night])

    def write(self, by: Player) -> Written:
        other = {self.wrong.pk: self.right.pk, self.right.pk: self.wrong.pk}
        for match in self._matches:
            places = places_in(match)
            entered.reseat(match, {other.get(each, each): places[each] for each in places})
        Chair.objects.filter(pk__in=[chair.pk for chair in self._chairs]).delete()
        for chair in self._chairs:
            chair.player_id = other[chair.player_id]
            chair.save()
            announce_table(chair.table)
        self._mend_attendance()
        entry = LogEntry(Logged.WRONG_PERSON, {"number": self.night_id}, self.wrong)
        mended = LogEntry(Logged.RIGHT_PERSON, {"number": self.night_id}, self.right)
        said = gettext("%(right)s now has the deals of %(wrong)s.")
        return Written([entry, mended], said % {"right": self.right, "wrong": self.wrong})

    def _mend_attendance(self) -> None:
        """Give `right` the check-in, and the rulings too if `wrong` was never there."""
        attendances = self.night.attendances
        if is_new := not attendances.filter(player=self.right).exists():
            ticked = attendances.filter(player=self.wrong).first()
            status = ticked.status if ticked and self.right.is_active else Attendance.Status.LEFT
            attendances.create(player=self.right, status=status)
        still_seated = Chair.objects.filter(table__round__night=self.night, player=self.wrong)
        if (is_new or not self.round) and not still_seated.exists():
            attendances.filter(player=self.wrong).delete()
            self.night.adjustments.filter(player=self.wrong).update(player=self.right)
        announce(self.wrong.pk)
        announce(self.right.pk)

"""What a secretary adds to the random evenings: statuses, rulings and pasted nights."""

from club.members.models import Player
from club.nights.models import Night
from club.results.adjustments import Adjust
from club.results.membership import SetMembership
from club.results.totals import Finisher, SaveTotals
from club.standings.models import Season
from tests.results import model
from tests.results.evenings import Evenings


class Paperwork(Evenings):
    def change_status(self):
        player = self._some(sorted(self.players))
        status = Player.Membership("member" if player in self.club.guests else "guest")
        self._submit(SetMembership([player], status))
        self.club.guests ^= {player}
        self.in_paperwork.add(player)
        return True

    def give_a_ruling(self):
        """Nobody is disqualified in mid-night, which is a check-out as well."""
        if not (night := self._some(each for each in self.club.nights if each.tables)):
            return False
        came = self._stored(night).attendances.values_list("player", flat=True)
        player, points = self._some(sorted(came)), self._some([-7, 5, None if night.ended else -1])
        self._submit(Adjust(night.id, self.players[player], points, "Why"))
        night.rulings.append((player, points))
        self.in_paperwork.add(player)
        return True

    def paste_a_night(self):
        rng, day, season = self.rng, self.rng.randint(0, self.day), self._some(self.club.seasons)
        totals = {each: rng.randrange(25) for each in rng.sample(sorted(self.players), 3)}
        finishers = [
            Finisher(self.players[p], n, totals[p]) for p, n in model.ranks(totals).items()
        ]
        stored = Season.objects.filter(pk=season and season.id).first()
        self._submit(change := SaveTotals(self._date(day), "", stored, 2, finishers))
        Night.objects.filter(pk=change.night.pk).update(kept_out=True)
        facts = change.night.pk, day, season, 2, 0, False
        self.club.nights.append(model.PastedNight(*facts, ended=self._now(), totals=totals))
        self.in_paperwork.update(totals)
        return True

"""What a secretary adds to the random evenings: statuses, rulings, dates, merges and seasons."""

from club.members.models import Player
from club.nights.models import Night
from club.results import nights, seasons
from club.results.adjustments import Adjust
from club.results.membership import SetMembership
from club.results.merging import Merge
from club.results.totals import Finisher, SaveTotals
from club.results.wrong_person import MendWrongPerson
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

    def describe_night(self):
        if not (night := self._some(self.club.nights)):
            return False
        if self.rng.random() < 0.5:
            night.season = self.rng.choice([None, *self.club.seasons])
        day = self.rng.randint(0, self.day) if night.ended else night.day
        season = night.season and Season.objects.get(pk=night.season.id)
        self._submit(nights.DescribeNight(night.id, "", season, self._date(day)))
        if day != night.day:
            night.day, night.ended = day, self._end_of(day)
            moved = [each for each in self.club.order if each in night.deals]
            self.club.order = [each for each in self.club.order if each not in moved]
            for deal in moved:
                deal.moment = night.ended
                self.club.file(deal)
        return True

    def mend_wrong_person(self):
        night = self._some(each for each in self.club.nights if each.ended and each.tables)
        if not night:
            return False
        table = self.rng.choice(night.tables)
        wrong = self.rng.choice(table.chairs)
        right = self.rng.choice(sorted(self.players.keys() - {wrong}))
        number = self.rng.choice([None, table.round])
        came = self._stored(night).attendances.filter(player=right).exists()
        self._submit(MendWrongPerson(night.id, self.players[wrong], self.players[right], number))
        rounds = {t.round for t in night.tables if wrong in t.chairs and number in (None, t.round)}
        for each in (t for t in night.tables if t.round in rounds):
            _rename(each, {wrong: right, right: wrong})
        if not (came and number) and all(wrong not in each.chairs for each in night.tables):
            night.rulings = [(right if p == wrong else p, points) for p, points in night.rulings]
            self.in_paperwork.update(p for p, _ in night.rulings)
        return True

    def merge(self):
        """Of two who never shared a table, so that the model need not guess at a spare chair."""
        kept, removed = self.rng.sample(sorted(self.players), 2)
        tables = [table for night in self.club.nights for table in night.tables]
        if (
            self.night
            or len(self.players) < 6
            or {kept, removed} & self.in_paperwork
            or any({kept, removed} <= {*t.chairs} for t in tables)
        ):
            return False
        change = Merge(self.players[kept], self.players[removed])
        if any({kept, removed} <= each.places.keys() and not each.void for each in self.club.order):
            self._refused(change)
            return True
        self._submit(change)
        del self.players[removed]
        for table in tables:
            _rename(table, {removed: kept})
        for result in (each for each in self.club.casual if kept not in each.places):
            result.places = {kept if p == removed else p: n for p, n in result.places.items()}
        return True

    def start_or_end_season(self):
        if season := self.running:
            self._submit(seasons.EndSeason(season.id))
            season.last_day, season.guests_at_end = self.day, set(self.club.guests)
            return True
        best = self.rng.choice([None, 1, 2])
        self._submit(seasons.StartSeason("Season", self._date(self.day), best))
        self.club.seasons.append(season := model.Season(Season.running().pk, self.day, best))
        for result in (r for r in self.club.casual if not r.season and r.moment[0] == self.day):
            result.season = season
        return True


def _rename(table, names):
    def renamed(by_player):
        return {names.get(player, player): value for player, value in by_player.items()}

    table.chairs, table.starters = (
        [names.get(player, player) for player in each] for each in (table.chairs, table.starters)
    )
    table.gone, table.leaves_after = (
        {names.get(p, p) for p in table.gone},
        renamed(table.leaves_after),
    )
    for deal in table.deals:
        deal.places = renamed(deal.places)
        deal.disputes = {by: renamed(places) for by, places in deal.disputes.items()}

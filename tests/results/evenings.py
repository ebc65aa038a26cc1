"""Does random things to a club through its real actions, and the same to the model."""

from datetime import UTC, date, datetime, timedelta
from itertools import count

import pytest

from club.members.models import Player
from club.nights import attendance, rearranging, rounds
from club.nights.models import Disagreement, Night, NightMatch, NightTable
from club.results import deals, matches, nights
from club.results.door import submit
from club.results.honours import NeedsAgreement
from game.models import Match
from game.runtime.locking import exclusive
from game.runtime.refused import Refused
from tests.results import model
from tests.standings.results import finish
from tests.support.club_process import process

FIRST_DAY = date(2025, 3, 1)
END_OF_DAY = float("inf")


class Evenings:
    """Each action does nothing, and gives False, when the club has nothing to do it to."""

    def __init__(self, rng):
        self.rng, self.club, self.day, self.asked = rng, model.Club(), 0, 0
        self._ticks = count()
        self.in_paperwork = set()  # Who has a ruling or a pasted total, or was ever a guest.
        self.next_day()
        self.admin, self.steward = (Player.objects.create_superuser(name) for name in "XY")
        self.players = {(p := Player.objects.create_user(name)).pk: p for name in "ABCDEFGH"}

    # What there is.

    @property
    def night(self):
        return next((each for each in self.club.nights if not each.ended), None)

    @property
    def running(self):
        return next((each for each in self.club.seasons if each.last_day is None), None)

    def _now(self):
        return self.day, next(self._ticks)

    def _date(self, day):
        return FIRST_DAY + timedelta(days=day)

    def _end_of(self, day):
        return self._now() if day == self.day else (day, END_OF_DAY)

    def _stored(self, night):
        return Night.objects.get(pk=night.id)

    def _some(self, choices):
        return self.rng.choice(listed) if (listed := list(choices)) else None

    def _some_deal(self, void=False):
        found = [(n, t, d) for n in self.club.nights for t in n.tables for d in t.deals]
        return self._some(each for each in found if each[2].void == void) or (None, None, None)

    def _places(self, players):
        finishing = {each: self.rng.randrange(7) for each in players}
        return {p: 1 + sum(o < own for o in finishing.values()) for p, own in finishing.items()}

    def _submit(self, change, by=None):
        try:
            submit(change, by or self.admin)
        except NeedsAgreement as question:
            self.asked += 1
            submit(change, by or self.admin, [question.token])

    def _refused(self, change):
        with pytest.raises(Refused):
            submit(change, self.admin)

    def follow(self):
        """What housekeeping does by itself."""
        process.settle()
        if not (night := self.night) or not night.tables:
            return
        self._follow_final(night)
        for table in night.tables:
            if not table.done and not table.has_deals_left:
                table.finish()
        all_played = self._next_round(night) > night.rounds + bool(night.final_size)
        if all_played and all(table.done for table in night.tables):
            night.ended = self._now()

    def _next_round(self, night):
        played = [table.round for table in night.tables if table.deals or table.slip_missing]
        return max(played, default=0) + 1

    def _follow_final(self, night):
        """The lot decides among equals, so the chairs are read, and then checked."""
        for table in (t for t in night.tables if t.is_final and not (t.done or t.deals)):
            chairs = NightTable.objects.get(pk=table.id).chairs.values_list("player", flat=True)
            table.chairs = list(chairs)
            table.leaves_after = {p: n for p, n in table.leaves_after.items() if p in table.chairs}
            merits = {p: row[0] for p, row in night.qualifying().items() if row[3]}
            waiting = night.present & night.in_time & set(merits) - set(table.chairs)
            for seated in table.chairs:
                assert all(
                    seated in table.staying and merits[seated] >= merits[each] for each in waiting
                )

    # Nights.

    def next_day(self):
        self.day += 1
        process.set_clock(
            datetime.combine(self._date(self.day), datetime.min.time(), UTC) + timedelta(hours=19)
        )

    def open_night(self):
        rng = self.rng
        season = rng.choice([self.running] * 3 + [None, *self.club.seasons])
        plan = rng.randint(1, 2), rng.choice([0, 0, 2, 3]), rng.random() < 0.85
        stored = Night(
            **dict(zip(("rounds_planned", "final_size", "rated"), plan, strict=True)),
            table_size=rng.randint(2, 4),
            full_rotation=rng.random() < 0.7,
            season_id=season and season.id,
            real_cards=True,
            automatic=False,
        )
        self._submit(nights.OpenNight(stored))
        Night.objects.filter(pk=stored.pk).update(kept_out=True)  # The model takes no night in.
        self.club.nights.append(night := model.Night(stored.pk, self.day, season, *plan))
        for player in rng.sample(sorted(self.players), rng.randint(2, min(6, len(self.players)))):
            attendance.check_in(stored, player)
            night.present.add(player)

    def check_in(self):
        if not (night := self.night) or not (
            player := self._some(self.players.keys() - night.present)
        ):
            return False
        attendance.check_in(self._stored(night), player)
        night.present.add(player)
        night.in_time.discard(player)
        for table in (each for each in night.tables if not each.done):
            table.leaves_after.pop(player, None)
        return True

    def check_out(self):
        if not (night := self.night) or not (player := self._some(sorted(night.present))):
            return False
        attendance.check_out(self._stored(night), player)
        night.present.remove(player)
        return True

    def say_deals_played(self):
        night = self.night
        tables = [table for table in night.tables if not table.done] if night else []
        gone = self._some((t, p) for t in tables for p in t.chairs if p not in night.present)
        if not gone:
            return False
        table, player = gone
        least = max((n for n, d in enumerate(table.deals, 1) if player in d.places), default=0)
        table.leaves_after[player] = number = self.rng.randint(least, table.planned)
        with exclusive():
            stored = NightTable.objects.get(pk=table.id)
            rearranging.note_deals_played(stored, self.players[player], number)
        return True

    def start_round(self):
        if not (night := self.night) or not all(table.done for table in night.tables):
            return False
        number = self._next_round(night)
        scored = {player for player, row in night.qualifying().items() if row[3]}
        if len(night.present & scored if number > night.rounds else night.present) < 2:
            return False
        rounds.start_round(self._stored(night), number, self.rng)
        night.in_time = set(night.present)
        for table in NightTable.objects.filter(done=False):
            chairs = list(table.chairs.values_list("player", flat=True))
            night.tables.append(
                model.Table(table.pk, number, chairs, table.deals_planned, number > night.rounds)
            )
        return True

    def close_table(self):
        tables = [table for night in self.club.nights for table in night.tables]
        if not (table := self._some(t for t in tables if t.slip_missing or not t.done)):
            return False
        self._submit(nights.CloseTable(table.id))
        if not table.done:
            table.finish()
        table.closed, table.slip_missing = True, False
        return True

    def end_night(self):
        if not (night := self.night):
            return False
        slips_to_come = self.rng.random() < 0.6
        self._submit(nights.EndNight(night.id, slips_to_come))
        for table in (each for each in night.tables if not each.done):
            table.finish()
            table.cut, table.slip_missing = True, slips_to_come
        night.ended = self._now()
        if self._next_round(night) == 1:
            self.club.nights.remove(night)
        return True

    # Deals.

    def enter_deal(self):
        found = [(night, table) for night in self.club.nights for table in night.tables]
        awaiting = self._some(each for each in found if each[1].slip_missing or not each[1].done)
        if not awaiting:
            return False
        night, table = awaiting
        playing = table.staying if self.rng.random() < 0.9 else self.rng.sample(table.chairs, 2)
        places = self._places(playing)
        self._submit(deals.EnterDeal(table.id, len(table.deals) + 1, places))
        later = [deal for each in night.tables if each.round > table.round for deal in each.deals]
        before = next((each for each in self.club.order if each in later), None)
        moment = before.moment if before else night.ended or self._now()
        match = NightMatch.objects.filter(table=table.id).last().match_id
        table.deals.append(deal := model.Result(match, places, moment, rated=night.rated))
        self.club.file(deal, before)
        in_order = [each for each in table.chairs if each in places]
        table.starters.append(next((p for p in in_order if p not in table.starters), in_order[0]))
        for player in places.keys() & table.leaves_after:
            table.leaves_after[player] = max(table.leaves_after[player], len(table.deals))
        table.slip_missing &= table.has_deals_left
        return True

    def undo(self):
        night = self.night
        latest = [t for t in night.tables if t.round == night.tables[-1].round] if night else []
        table = self._some(
            t for t in latest if t.deals and not t.closed and t not in night.replaced
        )
        if not table or (table.done and table.has_deals_left):
            return False
        self._submit(deals.UndoDeal(table.id, table.deals[-1].id))
        self.club.order.remove(table.deals.pop())
        table.starters.pop()
        table.done, table.gone = False, set()
        return True

    def dispute(self):
        _, table, deal = self._some_deal()
        if not deal:
            return False
        by, places = self.rng.choice([self.admin, self.steward]), self._places(deal.places)
        self._submit(deals.EnterDeal(table.id, table.deals.index(deal) + 1, places), by)
        deal.disputes[by.pk] = places
        if places == deal.places:
            del deal.disputes[by.pk]
        return True

    def decide(self):
        if not (deal := self._some(each for each in self.club.order if each.disputes)):
            return False
        by, accept = self.rng.choice(sorted(deal.disputes)), self.rng.random() < 0.5
        found = Disagreement.objects.get(deal__match=deal.id, by=by)
        self._submit(deals.DecideDispute(found.pk, accept))
        places = deal.disputes.pop(by)
        if accept:
            deal.places, deal.disputes = places, {}
        return True

    def correct_deal(self):
        _, table, deal = self._some_deal()
        if not deal:
            return False
        if strangers := sorted(self.players.keys() - table.chairs):
            self._refused(matches.CorrectMatch(deal.id, {strangers[0]: 1, table.chairs[0]: 2}))
        places = self._places(deal.places)
        self._submit(matches.CorrectMatch(deal.id, places))
        if places != deal.places:
            deal.places, deal.disputes = places, {}
        return True

    def replace_deal(self):
        night, _, deal = self._some_deal(void=True)
        if not deal or not deal.places.keys() <= self.players.keys():
            return False
        deal.places = self._places(deal.places)
        self._submit(deals.ReplaceDeal(deal.id, deal.places))
        self._refused(matches.CountAgain(deal.id))
        deal.id, deal.void = Match.objects.latest("pk").pk, False
        night.replaced |= {table for table in night.tables if deal in table.deals}
        return True

    # Any match.

    def play_on_phones(self):
        places = self._places(self.rng.sample(sorted(self.players), self.rng.randint(2, 3)))
        match = finish([self.players[each] for each in places], list(places.values()))
        self._add_casual(model.Result(match.pk, places, self._now(), self.running))
        return True

    def enter_match(self):
        places = self._places(self.rng.sample(sorted(self.players), self.rng.randint(2, 3)))
        day = self.rng.randint(0, self.day)
        self._submit(matches.EnterMatch(places, self._date(day)))
        covering = (s for s in self.club.seasons if s.first_day <= day <= (s.last_day or day))
        match = Match.objects.latest("pk")
        self._add_casual(model.Result(match.pk, places, self._end_of(day), next(covering, None)))
        return True

    def _add_casual(self, result):
        self.club.casual.append(result)
        self.club.file(result)

    def void_or_count_again(self):
        if not (result := self._some(self.club.order)):
            return False
        if not result.places.keys() <= self.players.keys():
            self._refused(matches.CountAgain(result.id))
            return True
        self._submit((matches.CountAgain if result.void else matches.Void)(result.id))
        result.void, result.disputes = not result.void, {}
        return True

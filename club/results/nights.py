"""Changes to a whole night or table: its end, its rounds, its day and its season."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Min, QuerySet
from django.utils.translation import gettext

from club.members import access
from club.members.models import Player
from club.nights import days, rounds
from club.nights.attendance import announce
from club.nights.logged import Logged
from club.nights.models import IS_PLAYED, Night, NightMatch, NightTable
from club.nights.situation import Situation
from club.nights.tables import close_table
from club.nights.wording import where_it_counts
from club.results.change import Change, LogEntry, Reach, Values, Written
from club.results.deals import announce_table, stored_table
from club.results.matches import set_status
from club.standings.models import Season
from game.matches import entered
from game.models import Match
from game.runtime import news
from game.runtime.refused import Refused


@dataclass
class OpenNight(Change):
    night: Night  # Not yet stored.

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        return Reach(seasons=[self.night.season])

    def write(self, by: Player) -> Written:
        self.night.pk = None  # A first try may have been rolled back.
        self.night.kept_out = self.night.season is None and bool(Season.running())
        rounds.open_night(self.night)
        return Written([LogEntry(Logged.NIGHT_OPENED)])


@dataclass
class NightChange(Change):
    """A steward's change to one night."""

    night_id: int

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        if not (night := Night.objects.filter(pk=self.night_id).first()):
            raise Refused("night_over", gettext("That night is over."))
        self.night = night
        return Reach(nights=[night])


@dataclass
class EndNight(NightChange):
    slips_to_come: bool = True  # Otherwise the deals that have not been typed were not played.

    def write(self, by: Player) -> Written:
        rounds.end_night(self.night, slips_to_come=self.slips_to_come)
        return Written([LogEntry(Logged.NIGHT_ENDED)])


@dataclass
class PlanRounds(NightChange):
    rounds: int

    def write(self, by: Player) -> Written:
        changed = rounds.plan_rounds(self.night, self.rounds)
        return Written([LogEntry(Logged.ROUNDS_PLANNED, {"number": self.rounds})] * changed)


@dataclass
class DiscardNight(NightChange):
    """Remove a night and the deals that were typed for it. Matches on phones stay in history."""

    def check(self, by: Player) -> Reach:
        super().check(by)
        if not may_discard(self.night):
            raise Refused("night_played", gettext("A night that has results cannot be discarded."))
        self._typed = [
            deal.match for deal in played_in(self.night).filter(match__deal__isnull=True)
        ]
        return Reach([match.pk for match in self._typed], [self.night])

    def write(self, by: Player) -> Written:
        day = str(self.night.day)
        for match in self._typed:
            set_status(match, Match.Status.ABORTED, aborted_by=by)
        if self.night.is_open:
            rounds.end_night(self.night)
        Night.objects.filter(pk=self.night_id).delete()
        announce()
        entry = LogEntry(Logged.NIGHT_DISCARDED, {"day": day})
        return Written([entry], gettext("The night is discarded."))


@dataclass
class DescribeNight(NightChange):
    """A night's name, season and day. The day never changes the season."""

    name: str
    season: Season | None
    day: date | None = None

    def check(self, by: Player) -> Reach:
        super().check(by)
        if self.day == self.night.day:
            self.day = None
        if self.day and not has_movable_day(self.night):
            raise Refused(
                "day_fixed", gettext("Only a night that is over and was typed in can be dated.")
            )
        self._moves = self.season != self.night.season
        return Reach(seasons=[self.night.season, self.season] * self._moves)

    def write(self, by: Player) -> Written:
        night, log, since, seasons = self.night, [], None, dict[int, int | None]()
        if self.name != night.name:
            night.name = self.name
            log.append(LogEntry(Logged.NIGHT_RENAMED, {"number": night.pk}))
        if self.day:
            moved: Values = {"number": night.pk, "old": str(night.day), "day": str(self.day)}
            log.append(LogEntry(Logged.NIGHT_MOVED, moved))
            since = _move(night, self.day)
        if self._moves:
            night.season, night.kept_out = self.season, self.season is None
            what = Logged.NIGHT_TO_SEASON if self.season else Logged.NIGHT_TO_NO_SEASON
            log.append(LogEntry(what, {"number": night.pk, "season": str(self.season or "")}))
            deals = played_in(night).values_list("match", flat=True)
            seasons = dict.fromkeys(deals, night.season_id)
        night.save()
        announce()
        news.changed("league")
        said = where_it_counts(night) if self.day or self._moves else ""
        return Written(log, said, seasons=seasons, reordered_since=since)


@dataclass
class CloseTable(Change):
    """The table plays no further deal, and none is left to type."""

    table_id: int

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        table = self._table = stored_table(self.table_id)
        if table.done and not table.slip_missing:
            raise Refused("table_done", gettext("That table has already finished."))
        return Reach(nights=[table.round.night])

    def write(self, by: Player) -> Written:
        if not self._table.done:
            close_table(self._table, by=by.pk)
        NightTable.objects.filter(pk=self.table_id).update(slip_missing=False)
        announce_table(self._table)
        entry = LogEntry(Logged.TABLE_CLOSED, {"number": self._table.number})
        loss = gettext("%(round)s will not count for the night.") % {"round": self._table.round}
        return Written([entry], side_effects=[loss] * self._loses_the_round())

    def _loses_the_round(self) -> bool:
        """Whether it was cut with no deal, so that the other tables' deals will never count."""
        table = self._table
        played = played_in(table.round.night).filter(table__round=table.round)
        return table.cut and played.exists() and not played.filter(table=table).exists()


def played_in(night: Night) -> QuerySet[NightMatch]:
    return NightMatch.objects.filter(IS_PLAYED, table__round__night=night)


def may_discard(night: Night) -> bool:
    if night.is_open:
        return Situation(night).stands_still
    return not played_in(night).exclude(match__status=Match.Status.VOID).exists()


def has_movable_day(night: Night) -> bool:
    """Whether it is over with no deal on phones, which would show when it was played."""
    return not night.is_open and not played_in(night).filter(match__deal__isnull=False).exists()


def _move(night: Night, day: date) -> int | None:
    """Move the night to another day.

    Gives the earliest sequence number that its deals had or have.
    """
    night.opened_at = night.ended_at = days.end_of(day)
    deals = dict(
        played_in(night).order_by("match__sequence").values_list("match", "match__sequence")
    )
    if not deals:
        return None
    entered.move_results(list(deals), night.opened_at)
    now = Match.objects.filter(pk__in=deals).aggregate(first=Min("sequence"))["first"]
    return int(min(now, *deals.values()))

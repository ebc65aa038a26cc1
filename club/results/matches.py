"""Changes to single matches: entering, correcting, voiding and counting again."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from club.members import access
from club.members.models import Player
from club.nights import days
from club.nights.attendance import announce
from club.nights.models import Night, NightMatch
from club.results.change import Change, LogEntry, Reach, Values, Written
from club.results.checks import Finishing, places_of, require_not_erased, require_seated
from club.results.logged import Logged
from club.results.models import VoidForGood
from club.standings import tally
from club.standings.models import Season
from game.matches import entered
from game.models import Match
from game.runtime.refused import Refused


@dataclass
class EnterMatch(Change):
    """A rated match with real cards that belongs to no night. Without a day it has just ended."""

    finishing: Finishing
    day: date | None = None

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        require_not_erased(self.finishing)
        self._season = season_on(self.day) if self.day else Season.running()
        return Reach(seasons=[self._season])

    def write(self, by: Player) -> Written:
        at = days.end_of(self.day) if self.day else None
        match = entered.record_result(places_of(self.finishing), at=at)
        if self.day:
            entry = LogEntry(Logged.RESULT_BACKDATED, {"number": match.pk, "day": str(self.day)})
            said = _("Match %(number)s is saved for %(day)s.")
            said %= {"number": match.pk, "day": date_format(self.day)}
        else:
            entry = LogEntry(Logged.RESULT_ENTERED, {"number": match.pk})
            said = _("The result is saved.")
        return Written(
            [entry],
            f"{said} {_where_it_counts(self._season)}",
            seasons={match.pk: self._season.pk if self._season else None},
            reordered_since=match.sequence,
        )


@dataclass
class CorrectMatch(Change):
    """Other players or places for an entered match, and outside a night another day or season."""

    match_id: int
    finishing: Finishing
    day: date | None = None
    season: Season | None = None
    chooses_season: bool = False  # Otherwise the season follows a new day.

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        match = self._match = Match.objects.get(pk=self.match_id)
        require_correctable(match)
        self._before = places_in(match)
        newcomers = self.finishing.keys() - self._before.keys()
        require_not_erased(newcomers)
        if deal := deal_of(match):
            require_seated(deal.table, newcomers)
            self.day, self.chooses_season = None, False
        if self.day == day_of(match):
            self.day = None
        if self.day and not self.chooses_season:
            self.season, self.chooses_season = season_on(self.day), True
        return Reach([match.pk], nights_of(match), [self.season])

    def write(self, by: Player) -> Written:
        match, after = self._match, places_of(self.finishing)
        log = place_changes(match, self._before, after)
        if log:
            entered.correct_result(match, after)
            take_over(match, by)
        since = None
        if self.day:
            moved: Values = {"number": match.pk, "old": str(day_of(match)), "day": str(self.day)}
            log.append(LogEntry(Logged.RESULT_MOVED, moved))
            entered.move_results([match.pk], days.end_of(self.day))
            since = min(match.sequence or 0, Match.objects.get(pk=match.pk).sequence or 0)
        seasons = {match.pk: self.season.pk if self.season else None} if self.chooses_season else {}
        if seasons and seasons != tally.seasons_of([match.pk]):
            what = Logged.RESULT_TO_SEASON if self.season else Logged.RESULT_TO_NO_SEASON
            log.append(LogEntry(what, {"number": match.pk, "season": str(self.season or "")}))
        said = _("The result is corrected.") if log else _("Nothing was changed.")
        if seasons:
            said = f"{said} {_where_it_counts(self.season)}"
        return Written(log, said, seasons=seasons, reordered_since=since)


@dataclass
class Void(Change):
    match_id: int

    def check(self, by: Player) -> Reach:
        access.require_admin(by)
        match = self._match = Match.objects.get(pk=self.match_id)
        if match.status != Match.Status.FINISHED:
            raise Refused("not_finished", _("Only a finished match can be voided."))
        return Reach([match.pk], nights_of(match))

    def write(self, by: Player) -> Written:
        set_status(self._match, Match.Status.VOID)
        return Written(
            [LogEntry(Logged.MATCH_VOIDED, {"number": self.match_id})], _("The match is void.")
        )


@dataclass
class CountAgain(Change):
    match_id: int

    def check(self, by: Player) -> Reach:
        access.require_admin(by)
        match = self._match = Match.objects.get(pk=self.match_id)
        if match.status != Match.Status.VOID:
            raise Refused("not_void", _("Match %(number)s is not void.") % {"number": match.pk})
        if for_good := VoidForGood.objects.filter(match=match).first():
            raise Refused(
                for_good.reason,
                _("This deal was replaced in its night, so it cannot count again.")
                if for_good.reason == VoidForGood.Reason.REPLACED
                else _("Two of this match's players were merged, so it cannot count again."),
            )
        return Reach([match.pk], nights_of(match))

    def write(self, by: Player) -> Written:
        set_status(self._match, Match.Status.FINISHED)
        entry = LogEntry(Logged.MATCH_UNVOIDED, {"number": self.match_id})
        return Written([entry], _("The match counts again."))


def require_correctable(match: Match) -> None:
    if not match.was_entered:
        raise Refused(
            "not_entered", _("A match played on phones cannot be corrected. An admin can void it.")
        )
    if match.status != Match.Status.FINISHED:
        raise Refused("void", _("This match is void, so there is nothing to correct."))


def season_on(day: date) -> Season | None:
    """The season of that day. Of two seasons that share the day, the one that ended on it."""
    days.require_usable(day)
    return Season.objects.filter(Q(last_day=None) | Q(last_day__gte=day), first_day__lte=day).last()


def deal_of(match: Match) -> NightMatch | None:
    return NightMatch.objects.select_related("table__round__night").filter(match=match).first()


def nights_of(match: Match) -> list[Night]:
    return [deal.table.round.night] if (deal := deal_of(match)) else []


def day_of(match: Match) -> date:
    return timezone.localdate(match.ended_at)


def places_in(match: Match) -> dict[int, int]:
    """Each player's place, in the order of their seats."""
    return {seat.player_id: seat.place or 0 for seat in match.seats.all() if seat.player_id}


def place_changes(match: Match, before: Finishing, after: Finishing) -> list[LogEntry]:
    """A line for the log about each player whom a correction changes."""
    players, entries = Player.objects.in_bulk([*before, *after]), []
    for player in {**before, **after}:
        old, new = before.get(player, 0), after.get(player, 0)
        if old != new:
            what = Logged.PLACE_CORRECTED if old else Logged.PLACE_ADDED
            values = {"number": match.pk, "old": old, "new": new}
            entries.append(LogEntry(what if new else Logged.PLACE_REMOVED, values, players[player]))
    return entries


def set_status(match: Match, status: str, aborted_by: Player | None = None) -> None:
    match.status, match.aborted_by = status, aborted_by
    match.save(update_fields=["status", "aborted_by"])
    _end_disputes(match)


def take_over(match: Match, by: Player) -> None:
    """Make the places this steward's, so that whoever entered them can no longer undo them."""
    NightMatch.objects.filter(match=match).update(entered_by=by)
    _end_disputes(match)


def _end_disputes(match: Match) -> None:
    if deal := deal_of(match):
        deal.disagreements.all().delete()
        announce()


def _where_it_counts(season: Season | None) -> str:
    if season is None:
        return _("It counts for no season.")
    if season.best_nights:
        return _("It is rated, but “%(season)s” counts only club nights.") % {"season": season}
    return _("It counts for “%(season)s”.") % {"season": season}

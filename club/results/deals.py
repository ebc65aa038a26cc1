"""Changes to a night's deals: entering, disputing, undoing and replacing them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from club.members import access
from club.members.models import Player
from club.nights.attendance import announce
from club.nights.logged import Logged
from club.nights.models import IS_PLAYED, Chair, Disagreement, Night, NightMatch, NightTable, Round
from club.nights.tables import close_table, has_deals_left, move_on, seat_order
from club.results.change import Change, LogEntry, Reach, Written
from club.results.checks import Finishing, places_of, require_seated
from club.results.matches import places_in, set_status, take_over
from club.results.models import VoidForGood
from club.standings import tally
from game.matches import entered
from game.models import Match
from game.runtime import news, wall_time
from game.runtime.refused import Refused

# A night's last deal ends the night, so undoing it has to open the night again.
UNDO_AFTER_THE_END = timedelta(minutes=5)


@dataclass
class EnterDeal(Change):
    """The places of a table's deal `number`. Other places for one that is stored dispute it."""

    table_id: int
    number: int
    finishing: Finishing
    is_last: bool = False  # Counts only once the round's time is up.

    def check(self, by: Player) -> Reach:
        table = self._table = stored_table(self.table_id)
        require_may_enter(table, by)
        self._places = places_of(self.finishing)
        require_seated(table, self._places)
        deals = list(table.deals.filter(IS_PLAYED).select_related("match"))
        self._earlier = deals[self.number - 1] if 1 <= self.number <= len(deals) else None
        if self._earlier:
            match = self._earlier.match
            if not match.was_entered or match.status != Match.Status.FINISHED:
                raise Refused("deal_changed", gettext("That deal has just been changed."))
        else:
            require_next_deal(table, self.number, len(deals), by)
        return Reach(nights=[table.round.night])

    def write(self, by: Player) -> Written:
        if self._earlier:
            return self._compare(self._earlier, by)
        table, was_done = self._table, self._table.done
        match = store_deal(table, self._places, by)
        table.refresh_from_db()
        if self.is_last and table.round.time_is_up and not table.done:
            close_table(table, by.pk)
        return Written(
            [LogEntry(Logged.DEAL_ADDED, {"number": match.pk})] * was_done,
            seasons={match.pk: table.round.night.season_id},
            reordered_since=match.sequence,
        )

    def _compare(self, deal: NightMatch, by: Player) -> Written:
        agrees = self._places == places_in(deal.match)
        withdrawn, _ = deal.disagreements.filter(by=by).delete()
        if not agrees:
            chairs = deal.table.chairs.filter(player__in=self._places)
            pairs = [[chair.position, self._places[chair.player_id]] for chair in chairs]
            deal.disagreements.create(by=by, places=pairs)
        if withdrawn or not agrees:
            announce_table(deal.table)
        said = (
            gettext("Deal %(number)s was already entered with the same places.")
            if agrees
            else gettext(
                "Deal %(number)s was already entered with other places. A steward will decide."
            )
        )
        return Written(said=said % {"number": self.number}, is_warning=not agrees)


@dataclass
class UndoDeal(Change):
    """Take back a table's last entry, so that the deal is entered afresh."""

    table_id: int
    match_id: int

    def check(self, by: Player) -> Reach:
        table = stored_table(self.table_id)
        deal = table.deals.filter(IS_PLAYED).last()
        if not deal or deal.match_id != self.match_id or not may_undo(deal, by):
            raise Refused(
                "too_late", gettext("That can no longer be undone. A steward can correct it.")
            )
        self._deal = deal
        return Reach([self.match_id], [table.round.night])

    def write(self, by: Player) -> Written:
        table = self._deal.table
        # Not void, which an admin could make count again, and then outside its night.
        set_status(self._deal.match, Match.Status.ABORTED, aborted_by=by)
        self._deal.delete()
        if table.done:
            _reopen(table)
        announce_table(table)
        return Written([LogEntry(Logged.DEAL_UNDONE, {"number": self.match_id})])


@dataclass
class ReplaceDeal(Change):
    """Let entered places count for a void deal, or for one on phones, which becomes void."""

    match_id: int
    finishing: Finishing

    def check(self, by: Player) -> Reach:
        deal = NightMatch.objects.filter(IS_PLAYED, match=self.match_id).first()
        if not deal or not is_replaceable(deal.match):
            raise Refused("deal_changed", gettext("That deal has just been changed."))
        require_may_replace(deal.match, by)
        self._deal, self._places = deal, places_of(self.finishing)
        require_seated(deal.table, self._places)
        return Reach([self.match_id], [deal.table.round.night])

    def write(self, by: Player) -> Written:
        deal, old = self._deal, self._deal.match
        seats = list(places_in(old))
        players = sorted(self._places, key=lambda each: [*seats, each].index(each))
        new = entered.record_result(
            {player: self._places[player] for player in players},
            old.rules,
            rated=old.kind in Match.RATED_KINDS,
            at=old.ended_at,
            before=(old.sequence or 0) + 1,
        )
        set_status(old, Match.Status.VOID)
        VoidForGood.objects.update_or_create(
            match=old, defaults={"reason": VoidForGood.Reason.REPLACED}
        )
        deal.match, deal.replaced, deal.entered_by, deal.settled = (
            new,
            deal.replaced or old,
            by,
            True,
        )
        deal.save()
        return Written(
            [LogEntry(Logged.DEAL_REPLACED, {"number": old.pk, "replacement": new.pk})],
            gettext("The deal is replaced."),
            seasons={new.pk: tally.seasons_of([old.pk]).get(old.pk)},
            reordered_since=new.sequence,
        )


@dataclass
class DecideDispute(Change):
    """Correct the deal as the disagreement says, or keep it as it was entered."""

    disagreement_id: int
    accept: bool

    def check(self, by: Player) -> Reach:
        access.require_steward(by)
        if not (found := Disagreement.objects.filter(pk=self.disagreement_id).first()):
            raise Refused("decided", gettext("That has already been decided."))
        self._disagreement = found
        return Reach([found.deal.match_id] * self.accept, [found.deal.table.round.night])

    def write(self, by: Player) -> Written:
        disagreement, deal = self._disagreement, self._disagreement.deal
        disagreement.delete()
        if self.accept:
            entered.correct_result(deal.match, places_of(disagreement.order()))
            take_over(deal.match, by)
        announce_table(deal.table)
        what = Logged.DISAGREEMENT_ACCEPTED if self.accept else Logged.DISAGREEMENT_DISMISSED
        return Written([LogEntry(what, {"number": deal.match_id}, disagreement.by)])


def stored_table(table_id: int) -> NightTable:
    if not (table := NightTable.objects.select_related("round__night").filter(pk=table_id).first()):
        raise Refused("night_over", gettext("That night is over."))
    return table


def require_may_enter(table: NightTable, player: Player) -> None:
    if player.may_steward:
        return
    if not table.chairs.filter(player=player).exists():
        raise Refused(
            "not_at_table", gettext("Only a player at this table, or a steward, can do that.")
        )
    if table.round.night != Night.tonight():
        raise Refused("night_over", gettext("That night is over."))


def require_next_deal(table: NightTable, number: int, played: int, by: Player) -> None:
    if not table.real_cards:
        raise Refused("on_phones", gettext("This table plays on phones."))
    if played >= table.deals_planned or (table.done and not by.may_steward):
        raise Refused("table_done", gettext("That table has already finished."))
    if number != played + 1:
        raise Refused(
            "wrong_deal",
            gettext("Nothing was saved, because the table's next deal is deal %(number)s.")
            % {"number": played + 1},
        )


def may_undo(last_deal: NightMatch, player: Player) -> bool:
    """A steward, or whoever entered it if nobody has questioned it, until the night moves on."""
    table = last_deal.table
    night = table.round.night
    if not last_deal.entered_by_id or last_deal.replaced_id or not table.real_cards:
        return False
    questioned = last_deal.match.status == Match.Status.VOID or last_deal.disagreements.all()
    if (last_deal.entered_by_id != player.pk or questioned) and not player.may_steward:
        return False
    if not table.done:
        return True
    if table.cut or night.rounds.last() != table.round or has_deals_left(table):
        return False  # A steward ended it, or the next round is under way.
    return not night.ended_at or (
        night == Night.tonight()
        and table.round.number == night.last_round
        and wall_time.elapsed(night.ended_at) < UNDO_AFTER_THE_END
    )


def is_replaceable(match: Match) -> bool:
    """Whether the deal is void or was played on phones. Any other is corrected instead."""
    return match.status == Match.Status.VOID or not match.was_entered


def require_may_replace(match: Match, player: Player) -> None:
    """Refuse whoever may not replace the deal.

    Replacing one that counts voids it, which needs an admin.
    """
    if match.status == Match.Status.VOID:
        access.require_steward(player)
    else:
        access.require_admin(player)


def store_deal(table: NightTable, places: dict[int, int], by: Player) -> Match:
    """Add the table's next deal, and finish the table if that was its last."""
    night = table.round.night
    # A slip that comes in late is still rated ahead of the night's later rounds.
    later = NightMatch.objects.filter(
        table__round__night=night,
        table__round__number__gt=table.round.number,
        match__sequence__isnull=False,
    )
    successor = later.order_by("match__sequence").values_list("match__ended_at", "match__sequence")
    at, before = successor.first() or (night.ended_at, None)
    seated = {player: places[player] for player in seat_order(table, places)}
    match = entered.record_result(seated, night.rules, rated=night.rated, at=at, before=before)
    table.deals.create(match=match, settled=True, entered_by=by)
    # The slip outranks what anyone remembered about who left when.
    played = table.deals.filter(IS_PLAYED).count()
    table.chairs.filter(player__in=places, leaves_after__lt=played).update(leaves_after=played)
    if not table.done:
        NightTable.objects.filter(pk=table.pk).update(idle_since=timezone.now())
        move_on(table.pk)
    else:
        Round.objects.filter(pk=table.round_id).exclude(ended_at=None).update(played=True)
        if not has_deals_left(table):
            NightTable.objects.filter(pk=table.pk).update(slip_missing=False)
        announce()
    return match


def announce_table(table: NightTable) -> None:
    news.changed("night-deals", f"night-table:{table.pk}")
    announce()


def _reopen(table: NightTable) -> None:
    moved_on = Q(table__gt=table) | Q(table__done=False)
    elsewhere = Chair.objects.filter(moved_on, table__round=table.round).values("player")
    table.chairs.filter(player__in=elsewhere).delete()
    table.chairs.update(vacated=False)
    NightTable.objects.filter(pk=table.pk).update(done=False, idle_since=timezone.now())
    Round.objects.filter(pk=table.round_id).update(ended_at=None, played=False)
    Night.objects.filter(pk=table.round.night_id).update(is_open=True, ended_at=None)

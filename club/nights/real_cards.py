"""Entering a night's deals by hand, and putting them right. Each step takes the lock itself."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from enum import Enum, auto

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from club.members import access
from club.members.models import Player
from club.nights.attendance import announce
from club.nights.logged import Logged
from club.nights.models import PLAYED, Chair, Disagreement, Night, NightMatch, NightTable, Round
from club.nights.tables import has_deals_left, move_on, seat_order
from club.site.action_log import log_action
from club.standings.seasons import moment_for_result
from game.matches.entered import correct_result, move_result, places_from, record_result
from game.matches.results import announce_change
from game.models import Match
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

# A night's last deal ends the night, so undoing it has to open the night again.
UNDO_AFTER_THE_END = timedelta(minutes=5)

Order = Mapping[int, int]  # For each player, a lower number finished first. Equal ones share.


class Entered(Enum):
    STORED = auto()
    ALREADY_STORED = auto()
    DISAGREES = auto()


def enter(table_id: int, number: int, order: Order, by: Player) -> Entered:
    """`number` is the deal that the person meant, so a second entry of it adds no deal."""
    with exclusive():
        table = _table(table_id)
        require_may_enter(table, by)
        places = _places(table, order)
        deals = list(table.deals.filter(match__status__in=PLAYED).select_related("match"))
        if 1 <= number <= len(deals):
            return _compare(deals[number - 1], places, by)
        if not table.real_cards:
            raise Refused("on_phones", gettext("This table plays on phones."))
        if len(deals) >= table.deals_planned or (table.done and not by.may_steward):
            raise Refused("table_done", gettext("That table has already finished."))
        if number != len(deals) + 1:
            raise Refused(
                "wrong_deal",
                gettext("Nothing was saved, because the table's next deal is deal %(number)s.")
                % {"number": len(deals) + 1},
            )
        _store(table, places, by)
        return Entered.STORED


def require_may_enter(table: NightTable, player: Player) -> None:
    if player.may_steward:
        return
    if not table.chairs.filter(player=player).exists():
        raise Refused(
            "not_at_table", gettext("Only a player at this table, or a steward, can do that.")
        )
    if table.round.night != Night.tonight():
        raise Refused("night_over", gettext("That night is over."))


def undo(table_id: int, match_id: int, by: Player) -> None:
    """Take back a table's last entry, so that the deal is entered afresh."""
    with exclusive():
        table = _table(table_id)
        deal = table.deals.filter(match__status__in=PLAYED).last()
        if not deal or deal.match_id != match_id or not may_undo(deal, by):
            raise Refused(
                "too_late", gettext("That can no longer be undone. A steward can correct it.")
            )
        deal.delete()
        # Not void, which an admin could make count again, and then outside its night.
        _strike_out(deal.match, Match.Status.ABORTED, aborted_by=by)
        if table.done:
            _reopen(table)
        log_action(by, Logged.DEAL_UNDONE, number=match_id)
        _announce(table)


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
    if night.rounds.last() != table.round or has_deals_left(table):  # A steward closed it.
        return False
    return not night.ended_at or (
        night == Night.tonight()
        and table.round.number == night.last_round
        and abs(timezone.now() - night.ended_at) < UNDO_AFTER_THE_END
    )


def replace(match_id: int, order: Order, by: Player) -> None:
    """Void a deal, unless it is void already, and give its place to an entered result."""
    with exclusive():
        deal = NightMatch.objects.filter(match=match_id, match__status__in=PLAYED).first()
        if not deal:
            raise Refused("deal_changed", gettext("That deal has just been changed."))
        old = deal.match
        require_may_replace(old, by)
        places = _places(deal.table, order)
        if old.status != Match.Status.VOID:
            _strike_out(old, Match.Status.VOID)
        seats = list(old.seats.values_list("player", flat=True))
        players = sorted(places, key=lambda each: [*seats, each].index(each))
        deal.match = _record(players, places, old.kind in Match.RATED_KINDS, old.ended_at)
        deal.replaced, deal.entered_by, deal.settled = deal.replaced or old, by, True
        deal.save()
        announce_change(deal.match)
        log_action(by, Logged.DEAL_REPLACED, number=old.pk, replacement=deal.match_id)


def require_may_replace(match: Match, player: Player) -> None:
    """Voiding is for admins."""
    if match.status == Match.Status.VOID:
        access.require_steward(player)
    else:
        access.require_admin(player)


def decide(disagreement_id: int, accept: bool, by: Player) -> None:
    """Correct the deal as the disagreement says, or keep it as it was entered."""
    with exclusive():
        if not (disagreement := Disagreement.objects.filter(pk=disagreement_id).first()):
            raise Refused("decided", gettext("That has already been decided."))
        deal = disagreement.deal
        disagreement.delete()
        if accept:
            places = _places(deal.table, disagreement.order())
            correct_result(deal.match_id, list(places), list(places.values()))
            note_correction(deal.match_id, by)
        what = Logged.DISAGREEMENT_ACCEPTED if accept else Logged.DISAGREEMENT_DISMISSED
        log_action(by, what, disagreement.by, number=deal.match_id)
        _announce(deal.table)
        announce()


def has_movable_day(night: Night) -> bool:
    """It is over, and no deal of it was played on phones, which would show when it was."""
    return not night.is_open and not _played_in(night).filter(match__deal__isnull=False).exists()


def move_night(night: Night, day: date, by: Player) -> None:
    """Let a night that was entered from paper count for the day on which it was played."""
    at = moment_for_result(day) or timezone.now()
    deals = _played_in(night).order_by("match__sequence")
    # One deal to a transaction, because moves wait meanwhile. After a crash, a repeat ends the job.
    for match_id in list(deals.values_list("match", flat=True)):
        move_result(match_id, at)
    with exclusive():
        night.refresh_from_db()
        log_action(by, Logged.NIGHT_MOVED, number=night.pk, old=str(night.day), day=str(day))
        night.opened_at, night.ended_at = at, night.ended_at and at
        night.save()
        announce()


def note_correction(match_id: int, by: Player) -> None:
    """The places are no longer those of whoever entered them, nor theirs to undo."""
    NightMatch.objects.filter(match=match_id).update(entered_by=by)


def follow_change(match: Match) -> None:
    """A match was corrected, voided or made to count again. That settles any disagreement."""
    if match.status != Match.Status.VOID and NightMatch.objects.filter(replaced=match).exists():
        raise Refused(
            "replaced", gettext("This deal was replaced in its night, so it cannot count again.")
        )
    if deal := NightMatch.objects.filter(match=match).first():
        deal.disagreements.all().delete()
        _announce(deal.table)
        announce()


def _table(table_id: int) -> NightTable:
    if not (table := NightTable.objects.select_related("round__night").filter(pk=table_id).first()):
        raise Refused("night_over", gettext("That night is over."))
    return table


def _played_in(night: Night) -> QuerySet[NightMatch]:
    return NightMatch.objects.filter(table__round__night=night, match__status__in=PLAYED)


def _places(table: NightTable, order: Order) -> dict[int, int]:
    if len(order) < 2:
        raise Refused("too_few", gettext("Tap the names in the order of finishing."))
    if table.chairs.filter(player__in=order).count() < len(order):
        raise Refused(
            "not_seated", gettext("Nothing was saved, because this table's players have changed.")
        )
    return dict(zip(order, places_from(list(order.values())), strict=True))


def _store(table: NightTable, places: dict[int, int], by: Player) -> None:
    night = table.round.night
    match = _record(seat_order(table, places), places, night.rated, night.ended_at)
    table.deals.create(match=match, settled=True, entered_by=by)
    _announce(table)
    if table.done:  # The paper came in late.
        Round.objects.filter(pk=table.round_id).exclude(ended_at=None).update(played=True)
        announce_change(match)
        log_action(by, Logged.DEAL_ADDED, number=match.pk)
    else:
        NightTable.objects.filter(pk=table.pk).update(idle_since=timezone.now())
        move_on(table.pk)


def _record(players: list[int], places: dict[int, int], rated: bool, at: datetime | None) -> Match:
    at = at and min(at, timezone.now())  # The clock may have been put back since.
    return record_result(players, [places[player] for player in players], rated=rated, at=at)


def _compare(deal: NightMatch, places: dict[int, int], by: Player) -> Entered:
    if not deal.match.was_entered or deal.match.status != Match.Status.FINISHED:
        raise Refused("deal_changed", gettext("That deal has just been changed."))
    agrees = places == dict(deal.match.seats.values_list("player", "place"))
    withdrawn, _ = deal.disagreements.filter(by=by).delete()
    if not agrees:
        positions = deal.table.chairs.filter(player__in=places).values_list("player", "position")
        pairs = [[position, places[player]] for player, position in positions]
        deal.disagreements.create(by=by, places=pairs)
    if withdrawn or not agrees:
        _announce(deal.table)
        announce()
    return Entered.ALREADY_STORED if agrees else Entered.DISAGREES


def _strike_out(match: Match, status: str, aborted_by: Player | None = None) -> None:
    match.status, match.aborted_by = status, aborted_by
    match.save(update_fields=["status", "aborted_by"])
    announce_change(match)


def _reopen(table: NightTable) -> None:
    moved_on = Q(table__gt=table) | Q(table__done=False)
    elsewhere = Chair.objects.filter(moved_on, table__round=table.round).values("player")
    table.chairs.filter(player__in=elsewhere).delete()
    table.chairs.update(vacated=False)
    NightTable.objects.filter(pk=table.pk).update(done=False, idle_since=timezone.now())
    Round.objects.filter(pk=table.round_id).update(ended_at=None, played=False)
    night = table.round.night
    night.is_open, night.ended_at = True, None
    night.save()
    announce()


def _announce(table: NightTable) -> None:
    news.changed("night-deals", f"night-table:{table.pk}")

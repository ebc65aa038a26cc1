"""What admins and stewards do to matches and to the club, in the manner of `player_actions`."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from club.members import access
from club.members.models import Player
from club.nights.models import NightMatch
from club.nights.real_cards import note_correction
from club.organiser.logged import Logged
from club.site.action_log import log_action
from club.site.models import Club
from club.standings.seasons import moment_for_result
from game.matches import entered, lifecycle, results, timekeeping
from game.models import Match, Seat
from game.runtime.locking import exclusive
from game.runtime.refused import Refused


def abort(actor: Player, match: Match) -> None:
    access.require_steward(actor)
    with exclusive():
        if not lifecycle.abort_match(match.pk, Match.AbortReason.ADMIN, by=actor.pk):
            raise Refused(
                "match_over", _("Match %(number)s is already over.") % {"number": match.pk}
            )
        log_action(actor, Logged.MATCH_ABORTED, number=match.pk)


def void(actor: Player, match: Match) -> None:
    access.require_admin(actor)
    with exclusive():
        if not _change_status(match, Match.Status.FINISHED, Match.Status.VOID):
            raise Refused("not_finished", _("Only a finished match can be voided."))
        log_action(actor, Logged.MATCH_VOIDED, number=match.pk)


def undo_void(actor: Player, match: Match) -> None:
    access.require_admin(actor)
    with exclusive():
        if not _change_status(match, Match.Status.VOID, Match.Status.FINISHED):
            raise Refused("not_void", _("Match %(number)s is not void.") % {"number": match.pk})
        log_action(actor, Logged.MATCH_UNVOIDED, number=match.pk)


def enter_result(actor: Player, order: Mapping[Player, int], day: date | None = None) -> Match:
    """Store a match played with real cards. Equal numbers in `order` share a place."""
    access.require_steward(actor)
    with exclusive():
        _require_not_erased(order)
        at = moment_for_result(day) if day else None
        places = entered.places_from(list(order.values()))
        match = entered.record_result([player.pk for player in order], places, at=at)
        if at:
            log_action(actor, Logged.RESULT_BACKDATED, number=match.pk, day=str(day))
        else:
            log_action(actor, Logged.RESULT_ENTERED, number=match.pk)
    return match


def movable_day(match: Match) -> date | None:
    """The day that a result counts for. None for a night's deal, whose day is the night's."""
    if not match.ended_at or NightMatch.objects.filter(match=match).exists():
        return None
    return timezone.localdate(match.ended_at)


def correct_result(
    actor: Player, match: Match, order: Mapping[Player, int], day: date | None = None
) -> bool:
    """False if nothing was different. The log gets a line for each player whom it changes."""
    access.require_steward(actor)
    with exclusive():
        seats = Seat.objects.filter(match=match).select_related("player")
        before = {seat.player: seat.place or 0 for seat in seats if seat.player}
        after = dict(zip(order, entered.places_from(list(order.values())), strict=True))
        _require_not_erased(after.keys() - before.keys())
        changed = entered.correct_result(match.pk, [each.pk for each in after], [*after.values()])
        if changed:
            note_correction(match.pk, actor)
        for player in before | after:
            old, new = before.get(player, 0), after.get(player, 0)
            if old != new:
                what = Logged.PLACE_CORRECTED if old else Logged.PLACE_ADDED
                what = what if new else Logged.PLACE_REMOVED
                log_action(actor, what, player, number=match.pk, old=old, new=new)
        if day and (old_day := movable_day(match)) and day != old_day:
            entered.move_result(match.pk, moment_for_result(day) or timezone.now())
            log_action(actor, Logged.RESULT_MOVED, number=match.pk, old=str(old_day), day=str(day))
            return True
    return changed


def pause_clocks(actor: Player, paused: bool) -> None:
    access.require_steward(actor)
    with exclusive():
        if paused != timekeeping.clocks_paused():
            timekeeping.pause_clocks(paused)
            log_action(actor, Logged.CLOCKS_PAUSED if paused else Logged.CLOCKS_RESTARTED)


def announce(actor: Player, text: str) -> None:
    access.require_steward(actor)
    _change_club(actor, {"announcement": text})


def change_settings(actor: Player, values: Mapping[str, Any]) -> None:
    access.require_admin(actor)
    _change_club(actor, values)


def _require_not_erased(players: Iterable[Player]) -> None:
    if Player.objects.filter(pk__in=[each.pk for each in players], erased=True).exists():
        raise Refused("erased", _("That account has been erased."))


def _change_club(actor: Player, values: Mapping[str, Any]) -> None:
    with exclusive():
        club = Club.load()
        for field, value in values.items():
            if getattr(club, field) != value:
                setattr(club, field, value)
                what = Logged[f"{field.upper()}_{'SET' if value else 'CLEARED'}"]
                shown = {"value": value} if "%(value)s" in what.value else {}
                log_action(actor, what, None, **shown)
        club.save()


def _change_status(match: Match, old: str, new: str) -> bool:
    if not Match.objects.filter(pk=match.pk, status=old).update(status=new):
        return False
    match.status = new
    results.announce_change(match)
    return True

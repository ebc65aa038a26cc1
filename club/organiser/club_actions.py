"""What admins and stewards do to matches and to the club, in the manner of `player_actions`."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from club.members import access
from club.members.models import Player
from club.organiser.logged import Logged
from club.site.action_log import log_action
from club.site.models import Club, LoggedAction
from game.matches import entered, lifecycle, results, timekeeping
from game.models import Match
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


def enter_result(
    actor: Player, players: Sequence[Player], order: Sequence[int], form_mark: str = ""
) -> Match:
    """Store a match played with real cards. Equal numbers in `order` share a place.

    The same `form_mark` is taken once, so that a double tap does not enter two matches.
    """
    access.require_steward(actor)
    if not 2 <= len(players) <= 4:
        raise Refused("player_count", _("Enter two to four players."))
    if len(set(players)) < len(players):
        raise Refused("player_twice", _("A player can have only one place."))
    places = entered.places_from(order)
    with exclusive():
        if Player.objects.filter(pk__in=[each.pk for each in players], erased=True).exists():
            raise Refused("erased", _("That account has been erased."))
        recent = LoggedAction.objects.filter(at__gt=timezone.now() - timedelta(minutes=1))
        if form_mark and (earlier := recent.filter(values__form_mark=form_mark).first()):
            same = Match.objects.get(pk=earlier.values["number"])
            seats = list(same.seats.values_list("player", "place"))
            if seats == [(each.pk, place) for each, place in zip(players, places, strict=True)]:
                return same
        match = entered.record_result([each.pk for each in players], places)
        log_action(actor, Logged.RESULT_ENTERED, number=match.pk, form_mark=form_mark)
    return match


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

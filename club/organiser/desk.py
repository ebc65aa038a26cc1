"""The steward's side of the desk: who is waiting, and her answers."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from club.members import access, accounts, desk
from club.members.models import DeskRequest, Player
from club.nights import attendance
from club.nights.logged import Logged as NightLogged
from club.nights.models import Night
from club.nights.situation import Situation
from club.organiser.logged import Logged
from club.site.action_log import log_action
from game.runtime.locking import exclusive
from game.runtime.refused import Refused

# One address gets this many places in the strip. Its other requests come last in the whole list.
PLACES_FOR_AN_ADDRESS = 2
MOST_LISTED = 300


@dataclass(frozen=True)
class Waiting:
    asked: DeskRequest
    shares_name: bool
    turn_at_address: int  # From 1.

    @property
    def is_in_crowd(self) -> bool:
        return self.turn_at_address > PLACES_FOR_AN_ADDRESS


def waiting() -> list[Waiting]:
    """The oldest first. If there are too many to list, every address has its turn."""
    requests = list(DeskRequest.objects.waiting())
    for_name = Counter(each.player_id for each in requests)
    from_address: Counter[str] = Counter()
    listed = []
    for each in requests:
        from_address[each.address] += 1
        listed.append(Waiting(each, for_name[each.player_id] > 1, from_address[each.address]))
    listed.sort(key=lambda each: each.turn_at_address)
    return sorted(listed[:MOST_LISTED], key=lambda each: each.asked.pk)


def let_in(steward: Player, request_id: int) -> str:
    """Approve the request, and check the player in if a night is on. Says what was done."""
    with exclusive():
        asked = _still_waiting(steward, request_id)
        player, night = asked.player, Night.current()
        desk.approve(asked, steward)
        log_action(steward, Logged.CLAIM_APPROVED, player, number=asked.number)
        # One that stands still is an earlier evening's.
        if night and not Situation(night).stands_still and attendance.check_in(night, player.pk):
            log_action(steward, NightLogged.CHECKED_IN, player)
            return _("%(name)s is let in and checked in.") % {"name": player.username}
    return _("%(name)s is let in.") % {"name": player.username}


def decline(steward: Player, request_id: int) -> str:
    with exclusive():
        asked = _still_waiting(steward, request_id)
        accounts.drop_requests(DeskRequest.objects.filter(pk=asked.pk))
        log_action(steward, Logged.CLAIM_DECLINED, asked.player, number=asked.number)
    return _("The request is declined.")


def decline_crowd(steward: Player, request_id: int) -> str:
    """Decline all that are waiting from this request's address."""
    with exclusive():
        address = _still_waiting(steward, request_id).address
        accounts.drop_requests(DeskRequest.objects.waiting().filter(address=address))
        log_action(steward, Logged.CROWD_DECLINED, address=address)
    return _("The requests are declined.")


def _still_waiting(steward: Player, request_id: int) -> DeskRequest:
    steward.refresh_from_db()
    access.require_steward(steward)
    if not (asked := DeskRequest.objects.waiting().filter(pk=request_id).first()):
        raise Refused("request_gone", _("That request is no longer waiting."))
    return asked

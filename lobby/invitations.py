"""An invitation is a chair that waits for its player's answer, and shows on all their pages.

It is a chair kept for them, or their own once someone has asked for a rematch. A challenge opens a
table for two and keeps its other chair.
"""

from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import Exists, F, OuterRef, Q
from django.dispatch import Signal

from game.matches.lifecycle import current_match
from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.refused import Refused
from game.runtime.waits import waits
from lobby import notices
from lobby.dealing import held_by_matches
from lobby.hosting import invite
from lobby.models import Chair, Notice, Table
from lobby.refusals import refused
from lobby.seating import open_table, sit, vacate
from lobby.waiting_table import WaitingTable

# In seconds. A host may keep a chair for someone who is still on their way.
CHALLENGE_LASTS = 120.0
KEPT_CHAIR_LASTS = 300.0

# Sent with a `player_id`. An app with tables of its own may answer with an Availability.
availability_wanted = Signal()


class Availability(NamedTuple):
    """What another app has planned for a player, as sentences that may be empty."""

    warning: str = ""  # Shown with an invitation that the player may still accept.
    own_excuse: str = ""  # Tells them why they cannot play now.
    excuse: str = ""  # Tells a challenger.


class Offer(NamedTuple):
    """An invitation as its guest sees it."""

    waiting: WaitingTable
    practising: bool
    warning: str


def challenge(player_id: int, guest_id: int) -> Table:
    """Invite the guest to a new table for two, or to a free chair at the player's own."""
    with exclusive():
        if guest_id == player_id:
            raise refused("yourself")
        if excuse := _availability_of(player_id).own_excuse:
            raise Refused("seated_elsewhere", excuse)
        tables = WaitingTable.all(player_id)
        # Two who challenge each other both want to play.
        for waiting in tables:
            is_personal = waiting.kept_for_me or len(waiting.chairs) == 2
            if is_personal and waiting.inviter and waiting.inviter.pk == guest_id:
                sit(waiting.table.pk, player_id)
                return waiting.table
        own = next((each for each in tables if each.i_host), None)
        if own and guest_id in (chair.kept_for_id for chair in own.invited):
            return own.table
        _require_free(guest_id)
        if own and own.free_chairs and not own.deciding and guest_id not in own.people:
            table = own.table
        else:
            table = open_table(player_id, 2, origin=Table.Origin.CHALLENGE)
        invite(table, guest_id)
        return table


def offer_to(player_id: int) -> Offer | None:
    """The one invitation to show: the oldest kept chair, or else a rematch.

    There is none while other people wait for the player's moves.
    """
    asked = Chair.objects.filter(table=OuterRef("table"), ready=True)
    rematch = Q(Exists(asked), player=player_id, ready=False)
    chairs = Chair.objects.filter(Q(kept_for=player_id) | rematch)
    chair = chairs.order_by(F("kept_for").asc(nulls_last=True), "taken_at").first()
    if chair is None or held_by_matches([player_id]):
        return None
    if (plans := _availability_of(player_id)).excuse:
        return None
    waiting = WaitingTable.at(chair.table, player_id)
    return Offer(waiting, bool(current_match(player_id)), plans.warning)


def let_invitations_lapse() -> None:
    # Looked for twice, because the lock makes moves wait and is rarely needed.
    if _lapsed():
        with exclusive():
            for chair, why in _lapsed():
                about = chair.kept_for_id if why == Notice.Kind.UNANSWERED else None
                notices.tell(chair.table.host_id, why, about)
                vacate(chair)


def _lapsed() -> list[tuple[Chair, Notice.Kind]]:
    chairs = list(Chair.objects.filter(kept_for__isnull=False).select_related("table"))
    busy = held_by_matches(chair.kept_for_id for chair in chairs if chair.kept_for_id)
    lapsed = []
    for chair in chairs:
        lasts = CHALLENGE_LASTS if chair.table.is_challenge else KEPT_CHAIR_LASTS
        if chair.table.is_challenge and chair.kept_for_id in busy:
            lapsed.append((chair, Notice.Kind.CALLED_OFF))
        elif waits.have_passed(lasts, chair.taken_at):
            lapsed.append((chair, Notice.Kind.UNANSWERED))
    return lapsed


def _require_free(guest_id: int) -> None:
    guest = get_user_model().objects.filter(pk=guest_id, erased=False).first()
    if guest is None:
        raise refused("no_such_member")
    if not guest.is_active:
        raise refused("guest_suspended")
    if held_by_matches([guest_id]):
        raise refused("guest_playing")
    if excuse := _availability_of(guest_id).excuse:
        raise Refused("guest_seated_elsewhere", excuse)
    if guest_id not in presence.online:
        raise refused("guest_offline")


def _availability_of(player_id: int) -> Availability:
    for _, answer in availability_wanted.send(Table, player_id=player_id):
        if isinstance(answer, Availability):
            return answer
    return Availability()

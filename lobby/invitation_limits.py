"""How often one member may invite another who does not come."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from game.runtime import wall_time
from lobby.models import Invitation
from lobby.refusals import refused

MOST_UNACCEPTED = 3
COUNTED_FOR = timedelta(hours=1)
WAIT_AFTER_NO = timedelta(minutes=10)


def note_sent(host_id: int, guest_id: int) -> None:
    """Count one more invitation, or refuse it if that is too many."""
    Invitation.objects.exclude(at__range=wall_time.within(COUNTED_FOR)).delete()
    earlier = Invitation.objects.filter(host=host_id, guest=guest_id)
    if earlier.count() >= MOST_UNACCEPTED:
        raise refused("invited_too_often")
    if earlier.filter(declined=True, at__range=wall_time.within(WAIT_AFTER_NO)).exists():
        raise refused("just_declined")
    Invitation.objects.create(host_id=host_id, guest_id=guest_id)


def note_declined(host_id: int, guest_id: int) -> None:
    # There is none if the host has taken the table over from whoever sent it.
    latest = Invitation.objects.filter(host=host_id, guest=guest_id).last()
    latest = latest or Invitation(host_id=host_id, guest_id=guest_id)
    latest.declined, latest.at = True, timezone.now()
    latest.save()


def note_accepted(host_id: int, guest_id: int) -> None:
    pair = (host_id, guest_id)
    Invitation.objects.filter(host__in=pair, guest__in=pair).delete()


def follow_merge(kept_id: int, removed_id: int) -> None:
    Invitation.objects.filter(host=removed_id).exclude(guest=kept_id).update(host=kept_id)
    Invitation.objects.filter(guest=removed_id).exclude(host=kept_id).update(guest=kept_id)


def forget(player_id: int) -> None:
    Invitation.objects.filter(Q(host=player_id) | Q(guest=player_id)).delete()

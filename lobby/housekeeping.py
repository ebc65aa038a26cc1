"""Freeing the chairs of those who have gone, so that no table waits for ever."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from game.models import Match, Seat
from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.waits import scaled, waits
from game.signals import housekeeping
from lobby import invitation_limits, notices
from lobby.changes import announce, note_change
from lobby.dealing import held_by_matches
from lobby.invitations import let_invitations_lapse
from lobby.matchmaking import move_half_full_tables_on
from lobby.models import Chair, Notice, Table
from lobby.seating import vacate
from lobby.waiting_table import WaitingTable

OFFLINE_FOR = 120.0
UNDECIDED_FOR = 300.0


@receiver(housekeeping)
def keep_tables_moving(**kwargs: Any) -> None:
    if not Chair.objects.exists():  # As during most of a club night.
        return
    free_lapsed_chairs()
    let_invitations_lapse()
    move_half_full_tables_on()


def free_lapsed_chairs() -> None:
    # Looked for twice, because the lock makes moves wait and is rarely needed.
    if _lapsed_chairs():
        with exclusive():
            for chair, why in _lapsed_chairs():
                if why and chair.player_id:
                    notices.tell(chair.player_id, why)
                    if inviter := WaitingTable.at(chair.table, chair.player_id).inviter:
                        notices.tell(inviter.pk, Notice.Kind.UNANSWERED, chair.player_id)
                vacate(chair)


def follow_merge(kept_id: int, removed_id: int) -> None:
    """Hand a merged account's bans from tables and its count of invitations to the kept one."""
    own = Chair.objects.filter(Q(player_id=kept_id) | Q(kept_for_id=kept_id)).values("table")
    for table in Table.objects.filter(kept_out=removed_id).exclude(pk__in=own):
        table.kept_out.add(kept_id)
    invitation_limits.follow_merge(kept_id, removed_id)


@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def player_saved(instance: Any, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not raw and update_fields != {"last_login"}:
        _follow_player(instance.pk, stays=instance.is_active)


@receiver(pre_delete, sender=settings.AUTH_USER_MODEL)
def player_deleted(instance: Any, **kwargs: Any) -> None:
    _follow_player(instance.pk, stays=False)


def _follow_player(player_id: int, *, stays: bool) -> None:
    with exclusive():
        note_change()
        if not stays:
            Notice.objects.filter(Q(player_id=player_id) | Q(about_id=player_id)).delete()
            invitation_limits.forget(player_id)
            for table in Table.objects.filter(kept_out=player_id):
                table.kept_out.remove(player_id)
                announce(table)
        for chair in Chair.objects.filter(Q(player_id=player_id) | Q(kept_for_id=player_id)):
            if stays:
                announce(chair.table)
                continue
            if chair.kept_for_id and chair.table.is_challenge:
                notices.tell(chair.table.host_id, Notice.Kind.CALLED_OFF)
            vacate(chair)


def _lapsed_chairs() -> list[tuple[Chair, Notice.Kind | None]]:
    """The chairs to free, each with what its player is told. Those who play elsewhere know why."""
    own_seat = Seat.objects.filter(match=OuterRef("table__match"), player=OuterRef("player"))
    never_came = own_seat.filter(
        opened=False,
        match__abort_reason=Match.AbortReason.UNOPENED,
        match__aborted_by=None,  # Otherwise someone left before their time was up.
    )
    asked = Chair.objects.filter(table=OuterRef("table"), ready=True).order_by("taken_at")
    waiting = list(
        Chair.objects.exclude(player=None)
        .filter(~Exists(own_seat.filter(playing=True)))
        .annotate(never_came=Exists(never_came), asked_at=Subquery(asked.values("taken_at")[:1]))
        .select_related("table__match")
        .defer("table__match__deal")
    )
    busy = held_by_matches(chair.player_id for chair in waiting if chair.player_id)
    lapsed: list[tuple[Chair, Notice.Kind | None]] = []
    for chair in waiting:
        if chair.player_id in busy:
            lapsed.append((chair, None))
        elif chair.undecided and chair.never_came:
            lapsed.append((chair, Notice.Kind.NEVER_CAME))
        elif _has_gone_offline(chair):
            lapsed.append((chair, Notice.Kind.OFFLINE))
        elif chair.undecided and _has_not_answered(chair, chair.asked_at):
            lapsed.append((chair, Notice.Kind.UNDECIDED))
    return lapsed


def _has_gone_offline(chair: Chair) -> bool:
    gone = presence.offline_for(chair.player_id or 0) > scaled(OFFLINE_FOR)
    online = chair.player_id in presence.online
    return gone and not online and waits.have_passed(OFFLINE_FOR, chair.taken_at)


def _has_not_answered(chair: Chair, asked_at: datetime | None) -> bool:
    """Whether the rematch has lapsed, counted from the offer or else from the match's end."""
    ended_at = chair.table.match.ended_at if chair.table.match else None
    return ended_at is not None and waits.have_passed(UNDECIDED_FOR, asked_at or ended_at)

"""Freeing the chairs of those who have gone, so that no table waits for ever."""

from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from game.models import Match, Seat
from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.waits import scaled, waits
from game.signals import housekeeping
from lobby.changes import announce, note_change
from lobby.dealing import held_by_matches
from lobby.models import Chair
from lobby.seating import vacate

OFFLINE_FOR = 120.0
UNDECIDED_FOR = 300.0


@receiver(housekeeping)
def free_lapsed_chairs(**kwargs: Any) -> None:
    # Looked for twice, because the lock makes moves wait and is rarely needed.
    if _lapsed_chairs():
        with exclusive():
            for chair in _lapsed_chairs():
                vacate(chair)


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
        for chair in Chair.objects.filter(Q(player_id=player_id) | Q(kept_for_id=player_id)):
            if stays:
                announce(chair.table)
            else:
                vacate(chair)


def _lapsed_chairs() -> list[Chair]:
    own_seat = Seat.objects.filter(match=OuterRef("table__match"), player=OuterRef("player"))
    never_came = own_seat.filter(opened=False, match__abort_reason=Match.AbortReason.UNOPENED)
    waiting = list(
        Chair.objects.exclude(player=None)
        .filter(~Exists(own_seat.filter(playing=True)))
        .annotate(never_came=Exists(never_came))
        .select_related("table__match")
        .defer("table__match__deal")
    )
    busy = held_by_matches(chair.player_id for chair in waiting if chair.player_id)
    return [
        chair
        for chair in waiting
        if chair.player_id in busy
        or _has_gone_offline(chair)
        or (chair.undecided and (chair.never_came or _let_rematch_lapse(chair)))
    ]


def _has_gone_offline(chair: Chair) -> bool:
    gone = presence.offline_for(chair.player_id or 0) > scaled(OFFLINE_FOR)
    online = chair.player_id in presence.online
    return gone and not online and waits.have_passed(OFFLINE_FOR, chair.taken_at)


def _let_rematch_lapse(chair: Chair) -> bool:
    ended_at = chair.table.match.ended_at if chair.table.match else None
    return ended_at is not None and waits.have_passed(UNDECIDED_FOR, ended_at)

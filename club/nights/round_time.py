"""The time limit of a round. When it is up, the deal in progress is each table's last."""

from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from club.nights.models import Round
from game.matches import timekeeping
from game.runtime import news
from game.runtime.locking import exclusive


def start_time(begun: Round) -> None:
    """Start the round's countdown, if it has one. Call it under the lock."""
    now, minutes = timezone.now(), 0 if begun.is_final else begun.night.round_minutes
    begun.time_ends_at = now + timedelta(minutes=minutes) if minutes else None
    begun.time_held_at = now if minutes and timekeeping.clocks_paused() else None
    begun.save(update_fields=["time_ends_at", "time_held_at"])


def pause_clocks(paused: bool) -> None:
    """Stop or restart every match's clock, and the round's with them."""
    with exclusive():
        timekeeping.pause_clocks(paused)
        for timed in _timed().filter(time_held_at__isnull=paused):
            now, left = timezone.now(), timedelta(seconds=timed.seconds_left or 0)
            timed.time_ends_at, timed.time_held_at = now + left, now if paused else None
            timed.save(update_fields=["time_ends_at", "time_held_at"])
            news.changed("round-time")


def postpone_time(by: timedelta) -> None:
    if _timed().filter(time_held_at=None).update(time_ends_at=F("time_ends_at") + by):
        news.changed("round-time")


def give_back(lost: timedelta) -> None:
    """Add the time in which the server was down, unless real cards played on regardless."""
    if _timed().filter(tables__real_cards=False, tables__done=False).exists():
        postpone_time(lost)


def timed_round() -> Round | None:
    """The round in progress if it has a limit, unless that ran out an hour ago."""
    lately = Q(time_ends_at__gt=timezone.now() - timedelta(hours=1))
    return _timed().filter(lately | Q(time_held_at__isnull=False)).first()


def _timed() -> QuerySet[Round]:
    return Round.objects.filter(ended_at=None, time_ends_at__isnull=False)

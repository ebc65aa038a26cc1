"""Comparing stored times with a clock that may have been put back.

A stored time that lies ahead was stored before that happened. It must never make anything wait,
stay locked or stay on show until the clock has caught up. Compare through these functions.
"""

import time
from datetime import datetime, timedelta

from django.utils import timezone


def within(span: timedelta) -> tuple[datetime, datetime]:
    """The times that count as recent, for a `range` lookup."""
    now = timezone.now()
    return now - span, now + span


def since(moment: datetime) -> tuple[datetime, datetime]:
    """The times from then until now, for a `range` lookup."""
    return moment, timezone.now()


def elapsed(moment: datetime) -> timedelta:
    """How long ago it was. A time far ahead counts as long ago."""
    return abs(timezone.now() - moment)


def seconds_until(deadline: float, whole_wait: float) -> float:
    """What is left of a wait, which is never more than all of it."""
    return max(0, min(deadline - time.time(), whole_wait))


def is_ahead(moment: float) -> bool:
    return moment > time.time()


def not_ahead(moment: float) -> float:
    """The moment, or now if it lies ahead."""
    return min(moment, time.time())

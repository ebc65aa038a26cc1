"""Measuring waits on a laptop that sleeps, and whose clock may be corrected by days."""

import sys
import time
from datetime import datetime

from django.conf import settings

from game.runtime import wall_time


def scaled(seconds: float) -> float:
    """The soak shortens every wait by one factor."""
    return seconds * float(settings.PEPAN_TIME_SCALE)


def steady() -> float:
    """Seconds that nobody can set. Unlike `time.monotonic`, they go on while the laptop sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class Waits:
    """Housekeeping's waits. Each begins afresh after a restart, a sleep or a jump of the clock."""

    def __init__(self) -> None:
        self._afresh_at = float("-inf")

    def begin_afresh(self) -> None:
        self._afresh_at = steady()

    def unbroken_for(self, seconds: float) -> bool:
        return steady() - self._afresh_at >= scaled(seconds)

    def have_passed(self, seconds: float, since: datetime) -> bool:
        elapsed = wall_time.elapsed(since).total_seconds()
        return elapsed >= scaled(seconds) and self.unbroken_for(seconds)


waits = Waits()

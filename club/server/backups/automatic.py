"""When a running server makes a backup by itself."""

import time
from datetime import datetime

from club.nights.models import Night
from club.server.backups import stored
from club.server.backups.saving import save_automatically
from game.runtime import jobs


class AutomaticBackups:
    """Makes a backup once a day, and when a club night has ended."""

    # In seconds. The first daily one waits, so that the start of the evening has the processor.
    LOOK_EVERY = 3
    FIRST_DAILY_AFTER = 60
    PAUSE_AFTER_AN_ATTEMPT = 30 * 60

    def __init__(self) -> None:
        self._daily_from = time.monotonic() + self.FIRST_DAILY_AFTER
        self._last_end = _last_end_of_a_night()

    def make_if_due(self) -> None:
        if (end := _last_end_of_a_night()) and end != self._last_end:
            self._last_end = end
            self._make("night")
        elif time.monotonic() >= self._daily_from and stored.daily_is_due():
            self._make("daily")

    def _make(self, reason: str) -> None:
        # It may leave no file: the disk may be full, or the club still empty.
        self._daily_from = time.monotonic() + self.PAUSE_AFTER_AN_ATTEMPT
        jobs.run_in_child(save_automatically, reason, priority=jobs.Priority.LOW)


def _last_end_of_a_night() -> datetime | None:
    ended = Night.objects.filter(is_open=False, from_totals=False).order_by("-pk")
    return ended.values_list("ended_at", flat=True).first()

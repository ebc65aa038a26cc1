"""A clock that the test turns, so that no test races real time. It runs `club.cli` too.

The server's waits keep their real lengths, which no test reaches unless it lets the time pass.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo
from functools import cache
from pathlib import Path
from typing import Any

from game.runtime.loading import loading

VARIABLE = "PEPAN_TEST_CLOCK"


class Clock:
    """The test's end. Every process of the club reads the same file."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._passed = self._wrong_by = 0.0
        self._write()

    def let_pass(self, seconds: float) -> None:
        self._passed += seconds
        self._write()

    def set_ahead(self, seconds: float) -> None:
        """As someone who sets the laptop's clock, by an hour or more. No time passes."""
        self._wrong_by = seconds
        self._write()

    def _write(self) -> None:
        draft = self.file.with_suffix(".new")
        draft.write_text(json.dumps([self._passed, self._wrong_by]))
        draft.replace(self.file)


def turn(offsets: Callable[[], Sequence[float]], put: Callable[..., None] = setattr) -> None:
    """Put this process's time ahead. `offsets` gives the seconds passed, and those it is wrong."""
    from django.utils import timezone

    true_time, true_steady = time.time, time.clock_gettime

    class Turned:
        @staticmethod
        def now(tz: tzinfo | None) -> datetime:
            return datetime.fromtimestamp(time.time(), tz)

    put(time, "time", lambda: true_time() + sum(offsets()))
    put(time, "clock_gettime", lambda which: true_steady(which) + offsets()[0])
    put(timezone, "datetime", Turned)


@cache
@loading()
def install() -> None:
    import django

    file = Path(os.environ[VARIABLE])
    turn(lambda: json.loads(file.read_bytes()))
    os.environ["DJANGO_SETTINGS_MODULE"] = "club.server.settings"
    django.setup()

    from game.live import keeper, process
    from game.matches import timekeeping
    from game.runtime import presence

    # Time that the test lets pass is neither a sleep nor a jump, and is noticed at once.
    timekeeping.LEASE *= 1000
    presence.STILL_ONLINE_FOR = 100
    keeper.SMALLEST_JUMP = 3000
    keeper.HOUSEKEEPING_WAIT, process.HOUSEKEEPING_REST = 1.0, 0.1
    process.HEARTBEAT = 0.2
    start_duties, shown = keeper.Keeper.start_duties, b""

    def notice_time(self: keeper.Keeper) -> None:
        nonlocal shown
        if shown != (shown := file.read_bytes()):
            self.hasten_housekeeping()
        start_duties(self)

    noticing: Any = keeper.Keeper
    noticing.start_duties = notice_time


if __name__ == "__main__":
    install()
    from club.cli import main

    sys.exit(main())

"""A long rebuild gets a process of its own: on a thread it would take turns with every move."""

import os
import subprocess
import sys
import threading
import time

import django
from django.db import Error as DatabaseFailure

from game.runtime.children import start_module

RETRY_AFTER = 10.0


class RebuildProcess:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = 0.0

    def ensure_running(self) -> None:
        if self._process:
            outcome = self._process.poll()
            if outcome is None or (outcome and time.monotonic() - self._started_at < RETRY_AFTER):
                return
            self._process.communicate()
        self._started_at = time.monotonic()
        # At the usual priority, because moves wait whenever it holds the write lock.
        self._process = start_module(__name__, stdin=subprocess.PIPE)


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    django.setup()
    from club.standings.rebuild import rebuild

    try:
        rebuild()
    except DatabaseFailure as error:
        sys.exit(f"The ratings wait until the database can be used: {error}")

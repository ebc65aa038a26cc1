"""A long rebuild gets a process of its own: on a thread it would take turns with every move."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import django
from django.conf import settings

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
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).resolve().parents[2],
            env=os.environ | {"PEPAN_DATA": str(settings.DATA_DIR.resolve())},
            stdin=subprocess.PIPE,
            # Ctrl-C is for the server. This process ends with it.
            start_new_session=True,
        )


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    django.setup()
    from club.standings.rebuild import rebuild

    rebuild()

"""A running server's backups are made by a low-priority process, so that play does not feel it."""

import logging
import subprocess
import sys
from contextlib import suppress

import django
import psutil
from django.db import Error as DatabaseFailure

from club.server.start.signals import stop
from club.server.trouble import Trouble
from game.runtime.children import end, start_module

logger = logging.getLogger(__name__)


class BackupJob:
    """One for the shelf, or a "download". That comes by a pipe, so a full disk is no obstacle."""

    def __init__(self, reason: str) -> None:
        self.content = b""
        self._process = start_module(
            __name__, reason, idle=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        if sys.platform != "win32":
            with suppress(psutil.Error):
                psutil.Process(self._process.pid).nice(15)

    def succeeds(self) -> bool:
        """Wait for it, and log a failure."""
        self.content, complaint = self._process.communicate()
        if self._process.returncode and complaint:
            logger.warning("No backup was made. %s", complaint.decode(errors="replace").strip())
        return self._process.returncode == 0

    def cancel(self) -> None:
        end(self._process)


def _work(reason: str) -> None:
    django.setup()
    from club.server.backups.saving import backup_for_download, save_automatically

    if reason == "download":
        sys.stdout.buffer.write(backup_for_download())
    else:
        save_automatically(reason)


if __name__ == "__main__":
    stop.on_signals(interrupting=True)
    try:
        _work(sys.argv[1])
    except (Trouble, DatabaseFailure) as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(1)

"""A running server's backups are made by a low-priority process, so that play does not feel it."""

import logging
import subprocess
import sys
from contextlib import suppress

import django
import psutil
from django.db import Error as DatabaseFailure

from club.server.backups import shelf
from club.server.start.signals import interrupt_on_stop_signals
from club.server.trouble import Trouble
from game.children import end, start_module

logger = logging.getLogger(__name__)


class BackupJob:
    """The daily backup, or a download. That comes through a pipe, so a full disk is no obstacle."""

    def __init__(self, download: bool = False) -> None:
        self.content = b""
        arguments = ["download"] if download else []
        self._process = start_module(
            __name__, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        with suppress(psutil.Error):
            lowest = getattr(psutil, "IDLE_PRIORITY_CLASS", 15)
            psutil.Process(self._process.pid).nice(lowest)

    def succeeds(self) -> bool:
        """Wait for it, and log a failure."""
        self.content, complaint = self._process.communicate()
        if self._process.returncode and complaint:
            logger.warning("No backup was made. %s", complaint.decode(errors="replace").strip())
        return self._process.returncode == 0

    def cancel(self) -> None:
        end(self._process)


class DailyBackup:
    # In seconds. The first look waits too, so that the start of the evening has the processor.
    LOOK_EVERY = 60
    LOOKS_AFTER_A_FAILURE = 30

    def __init__(self) -> None:
        self._job: BackupJob | None = None
        self._looks_to_skip = 0

    def make_if_due(self) -> None:
        if self._looks_to_skip:
            self._looks_to_skip -= 1
        elif shelf.daily_is_due():
            self._job = BackupJob()
            if not self._job.succeeds():
                self._looks_to_skip = self.LOOKS_AFTER_A_FAILURE

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()


def _work(download: bool) -> None:
    django.setup()
    from club.members.models import Player
    from club.server.backups.saving import backup_for_download, save_backup

    if download:
        sys.stdout.buffer.write(backup_for_download())
    elif Player.objects.exists():  # An empty club must not push good backups off the shelf.
        save_backup(shelf.new_path("daily"))
        shelf.thin_out()


if __name__ == "__main__":
    interrupt_on_stop_signals()
    try:
        _work("download" in sys.argv[1:])
    except (Trouble, DatabaseFailure) as failure:
        sys.exit(str(failure))
    except KeyboardInterrupt:
        sys.exit(1)

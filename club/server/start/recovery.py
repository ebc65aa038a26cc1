"""What may have to happen to the club's data before it is served."""

import logging
from pathlib import Path

from django.db import connection
from django.utils import timezone

from club.server import database
from club.server.atomic_files import remove
from club.server.backups import pending, stored
from club.server.backups.archive import Archive
from club.server.backups.restoring import clear_sqlite, restore
from club.server.notices import Notice
from club.server.start import window
from club.server.start.console import say
from club.server.state import ServerState
from club.server.trouble import Trouble

logger = logging.getLogger(__name__)


def restore_pending() -> None:
    """Restore the backup that waits in the data folder, if there is one."""
    if not pending.path().exists():
        return
    say("Restoring a backup.")
    rescues = {Notice.RESCUED, Notice.WENT_BACK}.intersection(ServerState.load().notices)
    if _restores(pending.path()):
        notices = [*rescues, *ServerState.load().notices]
    elif rescues:  # What is in the data folder now is not the club, so any backup is better.
        restored = any(_restores(backup.path) for backup in stored.backups())
        notices = [Notice.WENT_BACK, *(ServerState.load().notices if restored else ())]
    else:
        notices = [Notice.NOT_RESTORED]
    ServerState.update(notices=notices)
    remove(pending.path())


def _restores(backup: Path) -> bool:
    try:
        with database.explaining_errors():
            restore(Archive(backup))
    except Trouble as trouble:
        logger.warning("A backup was not restored. %s", trouble)
        return False
    finally:
        connection.close()  # On PostgreSQL, this ends the restore's claim on the database.
    return True


def check_database(may_ask: bool) -> None:
    """Raise Damaged, unless the organiser agrees to have the database mended."""
    try:
        database.check_file()
    except database.Damaged as damage:
        if not (may_ask and _mend(damage)):
            raise


def _mend(damage: database.Damaged) -> bool:
    if backup := stored.latest_good():
        archive = Archive(backup)
        made = f"{timezone.localtime(archive.made_at):%d %B %Y at %H:%M}"
        question = f"Restore the latest good backup, of {made}? The damaged file is kept."
        if agreed := window.agrees(f"{damage.finding}\n{question}"):
            restore(archive)
    elif agreed := window.agrees(
        f"{damage.finding}\nThis laptop has no good backup. Put the damaged file aside, "
        "so that you can restore a backup from elsewhere or begin a new club?"
    ):
        say(f"It is kept in {clear_sqlite()}")
    return agreed

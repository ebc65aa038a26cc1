"""What may have to happen to the club's data before it is served."""

import logging
from pathlib import Path

from django.db import connection
from django.utils import formats, timezone, translation

from club.server import database, language
from club.server.atomic_files import remove
from club.server.backups import pending, stored
from club.server.backups.archive import Archive
from club.server.backups.restoring import clear_sqlite, restore
from club.server.language import gettext as _
from club.server.notices import Notice
from club.server.schema import Schema
from club.server.start import window
from club.server.start.console import say
from club.server.state import ServerState
from club.server.trouble import Trouble

logger = logging.getLogger(__name__)


def restore_pending() -> None:
    """Restore the backup that waits in the data folder, if there is one."""
    if not pending.path().exists():
        return
    say(_("Restoring a backup."))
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


def offer_way_back() -> None:
    """Offer an organiser who has gone back to an older release the club as that one knew it."""
    is_newer = connection.vendor == "sqlite" and Schema.of_database().is_newer
    if is_newer and (backup := stored.latest_good()):
        question = _(
            "Or go back to the backup of %(time)s? "
            "Whatever the club has done since will be missing. The newer file is kept."
        )
        _restore_if_agreed(backup, database.made_by_newer(), question)


def _mend(damage: database.Damaged) -> bool:
    if backup := stored.latest_good():
        question = _("Restore the latest good backup, of %(time)s? The damaged file is kept.")
        return _restore_if_agreed(backup, damage.finding, question)
    question = _(
        "This laptop has no good backup. Put the damaged file aside, "
        "so that you can restore a backup from elsewhere or begin a new club?"
    )
    if agreed := window.agrees(f"{damage.finding}\n{question}"):
        say(_("It is kept in %(file)s") % {"file": clear_sqlite()})
    return agreed


def _restore_if_agreed(backup: Path, finding: str, question: str) -> bool:
    archive = Archive(backup)
    with translation.override(language.spoken()):
        made = formats.date_format(timezone.localtime(archive.made_at), "DATETIME_FORMAT")
    if agreed := window.agrees(f"{finding}\n{question % {'time': made}}"):
        restore(archive)
    return agreed

"""Replaces the club with a backup: wholly or not at all, and keeping what was there."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.db import DatabaseError, connection, transaction

from club.members import erasures
from club.members.models import Player
from club.nights.rounds import hold_for_steward
from club.results import identity
from club.server import database
from club.server.atomic_files import move_into_place, patiently, remove
from club.server.backups import stored
from club.server.backups.archive import Archive
from club.server.backups.loading import load_backup
from club.server.backups.saving import save_backup
from club.server.data_folder import explaining_write_errors, store_secret_key
from club.server.language import gettext as _
from club.server.logs import UNAVAILABLE
from club.server.notices import Notice
from club.server.schema import Schema, migrate
from club.server.sqlite_files import side_files
from club.server.state import ServerState
from club.server.trouble import Trouble
from game.runtime import wall_time

SERVER_RUNS = "The club's server is running: stop it, then restore."
# So soon after a whole backup, the members are still at their tables.
PLAY_GOES_ON_WITHIN = timedelta(minutes=2)


def restore(archive: Archive) -> Path | None:
    """Replace the club, with the data folder locked. Gives the file that keeps the old one."""
    with explaining_write_errors(settings.DATA_DIR):
        on_sqlite = connection.vendor == "sqlite"
        kept = _restore_sqlite(archive) if on_sqlite else _restore_postgresql(archive)
        if archive.secret_key:
            store_secret_key(settings.DATA_DIR, archive.secret_key)
            settings.SECRET_KEY = os.environ.get("PEPAN_SECRET_KEY") or archive.secret_key
        ServerState.update(notices=_prepare_for_members(archive))
    return kept


def _prepare_for_members(archive: Archive) -> list[str]:
    """Pause a night whose players have gone. Gives the notices for the organiser."""
    same_key = archive.was_made_with(settings.SECRET_KEY)
    signed_in = same_key and bool(archive.secret_key)
    still_there = signed_in and wall_time.elapsed(archive.made_at) < PLAY_GOES_ON_WITHIN
    due = {
        Notice.SIGNED_OUT: not signed_in,
        Notice.NEW_SLIPS: not same_key and Player.objects.unclaimed().exists(),
        Notice.NIGHT_PAUSED: not still_there and hold_for_steward(),
    }
    return [notice for notice in due if due[notice]]


def _restore_sqlite(archive: Archive) -> Path | None:
    path = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(
        prefix="restoring-", dir=path.parent, ignore_cleanup_errors=True
    ) as folder:
        draft = Path(folder, path.name)
        with _using_file(draft), _explaining_load_errors(archive):
            load_backup(archive)
        kept = _keep_sqlite(path)
        with _using_file(draft), _explaining_load_errors(archive):
            _repeat_erasures()
        _remove_log(path)
        move_into_place(draft, path)
    return kept


def clear_sqlite() -> Path | None:
    """Remove the database. Gives the file that keeps a copy of it."""
    path = Path(connection.settings_dict["NAME"])
    kept = _keep_sqlite(path)
    _remove_log(path)
    remove(path)
    return kept


def _remove_log(database_file: Path) -> None:
    for side_file in side_files(database_file):
        remove(side_file)  # It would wreck the next database of that name.


def _keep_sqlite(path: Path) -> Path | None:
    if not path.exists():
        return None
    try:
        with suppress(DatabaseError):
            if database.is_intact() and not Schema.of_database().is_newer:
                return _keep_as_backup()
    finally:
        connection.close()
    kept = stored.new_path("replaced", ".sqlite3")
    sources, copies = ([file, *side_files(file)] for file in (path, kept))
    for source, copy in zip(sources, copies, strict=True):
        if source.exists():
            patiently(partial(shutil.copy, source, copy))
    return kept


def _restore_postgresql(archive: Archive) -> Path | None:
    if not database.claim_from_all_servers():
        raise Trouble(SERVER_RUNS)
    if Schema.of_database().is_newer:
        raise Trouble(
            "This database belongs to a newer Pepan Durak, so no copy of it can be kept: "
            "restore into a new, empty database."
        )
    kept = _keep_as_backup()
    with _explaining_load_errors(archive), transaction.atomic(), connection.cursor() as cursor:
        database.drop_tables()
        load_backup(archive)
        _repeat_erasures()
        cursor.execute("ANALYZE")
    return kept


def _keep_as_backup() -> Path | None:
    if not database.has_players():
        return None
    save_backup(kept := stored.new_path("before-restore"))
    if not Schema.of_database().is_current:
        migrate()  # So that its erasures can be read.
    patiently(erasures.remember)
    return kept


def _repeat_erasures() -> None:
    patiently(erasures.remember)
    for player in patiently(erasures.brought_back):
        identity.erase_again(player)


@contextmanager
def _using_file(path: Path) -> Iterator[None]:
    """Point the default connection, the only one that migrations know, at another file."""
    connection.close()
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


@contextmanager
def _explaining_load_errors(archive: Archive) -> Iterator[None]:
    wrong_content = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
    try:
        yield
    except UNAVAILABLE as error:
        message = _("The backup cannot be loaded (%(cause)s). Nothing was changed.")
        raise Trouble(message % {"cause": database.one_line(error)}) from None
    except MemoryError:
        message = _("%(file)s needs more memory than there is. Nothing was changed.")
        raise Trouble(message % {"file": archive.path}) from None
    except (DatabaseError, FieldDoesNotExist, ValidationError, *wrong_content) as error:
        message = _("%(file)s is damaged (%(cause)s). Nothing was changed.")
        raise Trouble(message % {"file": archive.path, "cause": database.one_line(error)}) from None

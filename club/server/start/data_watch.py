"""Notices that the club's files were deleted, moved or replaced, and saves what can be saved.

SQLite goes on writing to the files that it has open, where the next start would not look.
"""

import logging
import os
import secrets
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from club.server import sqlite_files
from club.server.atomic_files import remove
from club.server.backups import pending, stored
from club.server.backups.saving import save_backup
from club.server.data_folder import make_writable, store_secret_key
from club.server.language import gettext as _
from club.server.notices import Notice
from club.server.state import ServerState
from club.server.trouble import Trouble

logger = logging.getLogger(__name__)

LOOK_EVERY = 0.5
_USER_VERSION_AT = 60  # In the header of a SQLite file.


class DataWatch:
    """Watches the club's files. Make it on the thread that will call `rescue`."""

    def __init__(self) -> None:
        # This thread's connection keeps hold of the data, whatever becomes of the files.
        folder = Path(settings.DATA_DIR)
        self._key = folder / "secret-key" if (folder / "secret-key").exists() else None
        self._state = ServerState.load()
        self._stamp: _Stamp | None = None
        self._database = Path(connection.settings_dict["NAME"])
        if connection.vendor == "sqlite":
            self._stamp = _Stamp(self._database)
            sqlite_files.pin(self._database)
        self._lock = folder / "serve.lock"
        self._lock_identity = sqlite_files.identity(self._lock)

    def is_harmed(self) -> bool:
        harmed = (
            not sqlite_files.are_there(self._database)
            or sqlite_files.identity(self._lock) != self._lock_identity
            or (self._key is not None and not self._key.exists())
            or (self._stamp is not None and not self._stamp.is_there())
        )
        if not harmed and (state := ServerState.load()).started_at:
            self._state = state
        return harmed

    def renew_stamp(self) -> None:
        if self._stamp:
            self._stamp.renew()

    def rescue(self) -> None:
        """Save the club for the next start to put back. Call it once nothing writes any more."""
        overwritten = self._stamp is not None and not self._stamp.is_there()
        try:
            folder = make_writable(settings.DATA_DIR)
            earlier = stored.latest_good() if overwritten else None
            saved = self._save(overwritten) if self._stamp else None
        except Trouble as trouble:
            save_backup(elsewhere := stored.new_path("rescued", folder=Path.home()))
            saved_in = _("The club is saved in %(file)s.") % {"file": elsewhere}
            raise Trouble(f"{trouble} {saved_in}") from None
        # What is read through an overwritten file mixes two clubs, so it is only the last resort.
        if source := earlier or saved:
            with source.open("rb") as file:
                pending.put(file)
        for side_file in sqlite_files.side_files(self._database) if self._stamp else ():
            with suppress(OSError):
                remove(side_file)  # Beside another database, it would wreck that one.
        if self._key:
            store_secret_key(folder, settings.SECRET_KEY)
        notice = Notice.WENT_BACK if overwritten else Notice.RESCUED
        ServerState.update(**asdict(self._state) | {"notices": [notice]})

    def _save(self, overwritten: bool) -> Path | None:
        try:
            save_backup(path := stored.new_path("rescued"))
        except (DatabaseError, LookupError, ValueError) as error:
            if not overwritten:
                raise
            logger.warning("Nothing could be read through the overwritten database: %s", error)
            return None
        return path


class _Stamp:
    """A number in the database's header, which shows whether another file was copied over it."""

    def __init__(self, path: Path) -> None:
        # Never closed: that would let go of the locks that SQLite holds in this process.
        self._file = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        self._stored = self._read()
        with connection.cursor() as cursor:
            self._written: bytes = cursor.execute("PRAGMA user_version").fetchone()[0].to_bytes(4)
            for _turn in range(2):  # So that the file has a number that no earlier copy has.
                connection.connection.checkpoint(patience=5)
                self.renew()

    def is_there(self) -> bool:
        return self._read() in (self._stored, self._written)

    def renew(self) -> None:
        """Write the next number, once a checkpoint has taken the last from the log to the file."""
        if self._read() == self._written:
            self._stored = self._written
            self._write()

    def _write(self) -> None:
        number = 1 + secrets.randbelow(2**31 - 1)
        self._written = number.to_bytes(4)
        try:
            with connection.cursor() as cursor:
                cursor.execute(f"PRAGMA user_version = {number}")
        except DatabaseError:
            self._written = self._stored  # The disk is full or locked, so it is tried again.

    def _read(self) -> bytes:
        os.lseek(self._file, _USER_VERSION_AT, os.SEEK_SET)
        return os.read(self._file, 4)

"""SQLite's files, and the connections to them.

While a server runs, SQLite opens only the files that it began with. A new connection would
otherwise put an empty database in the place of a deleted one, or meet a foreign one, and reset the
log that holds the club's latest changes.
"""

import os
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

# In the environment, so that it also holds for workers and other children.
_PINNED = "PEPAN_SQLITE_FILES"
# A log that has grown past this is copied into the database, and begins again.
LONGEST_LOG = 4 * 2**20


def side_files(path: Path) -> list[Path]:
    """SQLite's log of the latest changes, and its index."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm")]


def identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def pin(database: Path) -> None:
    os.environ[_PINNED] = _identities(database)


def unpin() -> None:
    os.environ.pop(_PINNED, None)


def are_there(database: Path) -> bool:
    return _PINNED not in os.environ or os.environ[_PINNED] == _identities(database)


class Connection(sqlite3.Connection):
    """Opens only the pinned files, and makes checkpoints only while nobody can write.

    Before 3.51.3, SQLite can lose commits if one restarts the log while a checkpoint is beginning
    (sqlite.org/wal.html, "The WAL-Reset Bug"). Its automatic checkpoints take no write lock, so
    they are off. `checkpoint` and `empty_log` hold that lock, and the last connection to close
    has the whole file locked.
    """

    def __init__(self, database: str | Path, *arguments: Any, **options: Any) -> None:
        self._path = Path(database)
        self._log, _ = side_files(self._path)
        if not are_there(self._path):
            raise sqlite3.OperationalError("the database's files were deleted or replaced")
        super().__init__(database, *arguments, **options)
        self.execute("PRAGMA wal_autocheckpoint = 0")
        self.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG}")

    def commit(self) -> None:
        super().commit()
        with suppress(OSError):  # A database in memory has no log.
            if self._log.stat().st_size > LONGEST_LOG:
                self.checkpoint()

    def checkpoint(self, patience: float = 0) -> None:
        """Copy the log into the database, unless another writer stays for `patience` seconds."""
        with suppress(sqlite3.Error), closing(Connection(self._path, timeout=patience)) as other:
            other.execute("BEGIN IMMEDIATE")
            self.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def empty_log(database: Path) -> None:
    """Move the whole log into the database, as the process ends. Waits five seconds at most."""

    def truncate() -> None:
        # If SQLite gave up waiting for the write lock it would go on without, so it never may.
        with suppress(sqlite3.Error), closing(Connection(database, timeout=1_000_000)) as own:
            own.executescript("PRAGMA fullfsync = ON; PRAGMA wal_checkpoint(TRUNCATE)")

    (thread := threading.Thread(target=truncate, daemon=True)).start()
    thread.join(5)


def _identities(database: Path) -> str:
    return str([identity(path) for path in (database, *side_files(database))])

"""While a server runs, SQLite opens only the files that it began with.

A new connection would otherwise put an empty database in the place of a deleted one, or meet a
foreign one, and reset the log that holds the club's latest changes.
"""

import os
import sqlite3
from pathlib import Path
from typing import Any

# In the environment, so that it also holds for workers and other children.
_PINNED = "PEPAN_SQLITE_FILES"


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
    def __init__(self, database: str | Path, *arguments: Any, **options: Any) -> None:
        if not are_there(Path(database)):
            raise sqlite3.OperationalError("the database's files were deleted or replaced")
        super().__init__(database, *arguments, **options)


def _identities(database: Path) -> str:
    return str([identity(path) for path in (database, *side_files(database))])

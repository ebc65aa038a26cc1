"""Writing a file so that a power cut leaves the old one or the new one."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

DRAFT_SUFFIX = ".partial"


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that appears whole and synced, readable by its owner alone, or not at all."""
    descriptor, draft_name = tempfile.mkstemp(DRAFT_SUFFIX, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            yield draft
            draft.flush()
            _sync(descriptor)
        move_into_place(Path(draft_name), path)
    finally:
        Path(draft_name).unlink(missing_ok=True)


def move_into_place(draft: Path, path: Path) -> None:
    draft.replace(path)
    with suppress(OSError):  # Windows cannot open a folder, and some drives cannot sync one.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Network drives lack it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)

"""Replaces files so that a power cut leaves the old or the new, and waits for busy ones."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

DRAFT_SUFFIX = ".partial"
PATIENCE = 5.0  # Seconds.

T = TypeVar("T")


def patiently(use_file: Callable[[], T]) -> T:
    """Call it until it is permitted. Windows refuses while a virus scanner has the file open."""
    give_up_at = time.monotonic() + PATIENCE
    while time.monotonic() < give_up_at:
        with suppress(PermissionError):
            return use_file()
        time.sleep(0.05)
    return use_file()


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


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
        with suppress(OSError):
            remove(Path(draft_name))


def move_into_place(draft: Path, path: Path) -> None:
    patiently(lambda: draft.replace(path))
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

"""The folder that holds a club: its database, secret key, logs and backups."""

import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from club.server import store_python
from club.server.atomic_files import atomic_write, patiently
from club.server.language import gettext as _
from club.server.trouble import Trouble


class InUse(Trouble):
    """A server runs on the data folder."""


def open_data_folder() -> Path:
    named = os.environ.get("PEPAN_DATA") or _default_folder()
    return make_writable(Path(named).expanduser().absolute())


def _default_folder() -> Path:
    usual = Path(platformdirs.user_data_dir("pepan-durak", False))
    return store_python.folder_in_place_of(usual) if sys.platform == "win32" else usual


def make_writable(folder: Path) -> Path:
    """Make the folder if it is missing, and raise Trouble unless it can be written."""
    with explaining_write_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


@contextmanager
def explaining_write_errors(folder: Path) -> Iterator[None]:
    """Turn a failure to write in the folder into a plain message."""
    try:
        yield
    except OSError as error:
        if isinstance(error, PermissionError) and error.filename2:  # A file was to be replaced.
            message = _(
                "%(file)s cannot be replaced (%(cause)s): "
                "close any program that has it open, and try again."
            )
            raise Trouble(message % {"file": error.filename2, "cause": error.strerror}) from None
        message = _(
            "The data folder %(folder)s cannot be written (%(cause)s): "
            "check that the disk has room, and that you may change that folder."
        )
        raise Trouble(message % {"folder": folder, "cause": error.strerror}) from None


def stored_secret_key(folder: Path) -> str:
    """The club's key, made on first use."""
    with explaining_write_errors(folder), FileLock(folder / "secret-key.lock"):
        path = folder / "secret-key"
        key = patiently(path.read_bytes).decode().strip() if path.exists() else ""
        if not key:
            store_secret_key(folder, key := secrets.token_urlsafe(48))
        return key


def store_secret_key(folder: Path, key: str) -> None:
    with atomic_write(folder / "secret-key") as file:
        file.write(key.encode())


@contextmanager
def lock_data_folder(folder: Path, refusal: str) -> Iterator[None]:
    """Hold the folder against `serve` and `restore`. The hold ends with the process."""
    lock = FileLock(folder / "serve.lock")
    try:
        with explaining_write_errors(folder):
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise InUse(refusal) from None
        yield
    finally:
        lock.release()

"""The folder that holds a club: its database, secret key, logs and backups."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from club.server.trouble import Trouble
from club.server.whole_files import whole_file


class InUse(Trouble):
    """A server runs on the data folder."""


def open_data_folder() -> Path:
    named = os.environ.get("PEPAN_DATA") or platformdirs.user_data_dir("pepan-durak", False)
    folder = Path(named).expanduser().absolute()
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Trouble(
            f"The data folder {folder} cannot be written ({error.strerror}): "
            "mend that, or set PEPAN_DATA to a folder that you can write."
        ) from None


def stored_secret_key(folder: Path) -> str:
    """The club's key, made on first use."""
    with writing_to(folder), FileLock(folder / "secret-key.lock"):
        path = folder / "secret-key"
        if not (path.exists() and path.read_text("utf-8").strip()):
            store_secret_key(folder, secrets.token_urlsafe(48))
        return path.read_text("utf-8").strip()


def store_secret_key(folder: Path, key: str) -> None:
    with whole_file(folder / "secret-key") as file:
        file.write(key.encode())


@contextmanager
def sole_use(folder: Path, refusal: str) -> Iterator[None]:
    """Hold the folder against `serve` and `restore`. The hold ends with the process."""
    lock = FileLock(folder / "serve.lock")
    try:
        with writing_to(folder):
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise InUse(refusal) from None
        yield
    finally:
        lock.release()

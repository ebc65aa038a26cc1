"""A backup that waits in the data folder. `serve` stops for it, and restores it as it starts."""

import shutil
from pathlib import Path
from typing import IO

from django.conf import settings
from django.urls import reverse

from club.members.first_admin import first_admin_token
from club.server.atomic_files import atomic_write, move_into_place, remove
from club.server.backups.archive import Archive

LARGEST_UPLOAD = 100 * 2**20


def path() -> Path:
    return Path(settings.DATA_DIR) / "to-restore.zip"


def upload_path() -> str:
    return reverse("restore", args=[first_admin_token()])


def put(content: IO[bytes]) -> None:
    """Check a backup, and store it for the next start. Raises Trouble or OSError."""
    unchecked = path().with_suffix(".unchecked")
    try:
        with atomic_write(unchecked) as file:
            shutil.copyfileobj(content, file)
        Archive(unchecked)
        move_into_place(unchecked, path())
    finally:
        remove(unchecked)

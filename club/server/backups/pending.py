"""A backup that waits in the data folder. `serve` stops for it, and restores it as it starts."""

import shutil
from pathlib import Path
from typing import IO

from django.conf import settings
from django.urls import reverse

from club.members.first_admin import first_admin_token
from club.server.backups.archive import Archive
from club.server.whole_files import move_into_place, whole_file

LARGEST_UPLOAD = 100 * 2**20


def path() -> Path:
    return Path(settings.DATA_DIR) / "to-restore.zip"


def upload_path() -> str:
    return reverse("restore", args=[first_admin_token()])


def put(content: IO[bytes]) -> None:
    """Raises Trouble if it cannot be restored, and OSError if it cannot be stored."""
    unchecked = path().with_suffix(".unchecked")
    try:
        with whole_file(unchecked) as file:
            shutil.copyfileobj(content, file)
        Archive(unchecked)
        move_into_place(unchecked, path())
    finally:
        unchecked.unlink(missing_ok=True)

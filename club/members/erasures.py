"""Remembers who was erased, outside the database, so that no restore brings them back.

The file holds no name. Each line is a player's id and time of joining: an id alone is given out
again after a restore, and in every other club.
"""

import logging
import os
from datetime import datetime
from pathlib import Path

from django.conf import settings

from club.members.models import Player

logger = logging.getLogger(__name__)


def remember() -> None:
    """Add the database's erased players to the file. Raises OSError."""
    if new := _erased_in_database() - _remembered():
        with _path().open("a", encoding="ascii") as file:
            file.write("".join(f"\n{line}" for line in sorted(new)))  # The last may be cut short.
            file.flush()
            os.fsync(file.fileno())


def remember_if_possible() -> None:
    """Like `remember`, but only log a failure. The next start or restore makes up for it."""
    try:
        remember()
    except OSError as error:
        logger.warning("%s cannot be written: %s.", _path(), error.strerror)


def brought_back() -> list[Player]:
    """The players who were erased once, and are not in this database. Raises OSError."""
    remembered = _remembered()
    present = Player.objects.filter(erased=False)
    return [each for each in present if _line(each.pk, each.joined_at) in remembered]


def _erased_in_database() -> set[str]:
    """An account that was merged counts only once the one that took it over is erased.

    Until then, a backup from before the merge brings both back, which is how a merge is undone.
    """
    rows = list(Player.objects.filter(erased=True).values_list("pk", "joined_at", "merged_into"))
    gone: set[int | None] = {None}
    while more := {pk for pk, _, kept in rows if kept in gone} - gone:
        gone |= more
    return {_line(pk, joined_at) for pk, joined_at, _ in rows if pk in gone}


def _line(player_id: int, joined_at: datetime) -> str:
    return f"{player_id} {joined_at.isoformat()}"


def _remembered() -> set[str]:
    return set(_path().read_text("ascii", "replace").splitlines()) if _path().exists() else set()


def _path() -> Path:
    return Path(settings.DATA_DIR) / "erased.txt"

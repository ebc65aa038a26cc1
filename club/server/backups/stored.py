"""The backups in the data folder: their names, and which are kept."""

import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from club.server.atomic_files import DRAFT_SUFFIX, move_into_place
from club.server.backups.archive import Archive
from club.server.data_folder import explaining_write_errors
from club.server.trouble import Trouble
from game.runtime import wall_time

AUTOMATIC = ("daily", "night", "stop")
# The newest of these in each of so many periods stays. Only periods that have a backup count,
# so neither a long break nor a wrong clock removes them all.
AUTOMATIC_KEPT: list[tuple[int, Callable[[datetime], Hashable]]] = [
    (7, lambda at: at),
    (7, lambda at: at.date()),
    (8, lambda at: at.isocalendar()[:2]),
    (12, lambda at: (at.year, at.month)),
    (10, lambda at: at.year),
]
BEFORE_UPGRADE_KEPT = 5
DAY = timedelta(days=1)

_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"([0-9-]{17})-([a-z-]+)\.zip")


class StoredBackup(NamedTuple):
    made_at: datetime
    reason: str
    path: Path


def new_path(reason: str, suffix: str = ".zip", folder: Path | None = None) -> Path:
    """An unused name for a backup that is made now."""
    if folder is None:
        folder = Path(settings.BACKUP_DIR)
        with explaining_write_errors(settings.DATA_DIR):
            folder.mkdir(exist_ok=True)
    # Names keep the order of making, also after the clock was put back by hours.
    now, second = datetime.now(UTC), timedelta(seconds=1)
    recent = (each.made_at for each in backups() if wall_time.elapsed(each.made_at) < DAY)
    at = max(now, next(recent, now - second) + second)
    while (path := folder / f"{at:{_STAMP}}-{reason}{suffix}").exists():
        at += second
    return path


def backups() -> list[StoredBackup]:
    """The stored backups, the newest first."""
    found = []
    for path in Path(settings.BACKUP_DIR).glob("*.zip"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
                found.append(StoredBackup(made_at, name[2], path))
    return sorted(found, reverse=True)


def latest_good() -> Path | None:
    """The newest backup that this release can restore."""
    for backup in backups():
        with suppress(Trouble):
            return Archive(backup.path).path
    return None


def keep_last_of_lost_club() -> None:
    """Spare the newest backup from thinning, because a new club begins beside it."""
    for backup in backups()[:1]:
        if backup.reason in AUTOMATIC:
            with suppress(OSError):
                kept = backup.path.with_name(f"{backup.made_at:{_STAMP}}-earlier-club.zip")
                move_into_place(backup.path, kept)


def daily_is_due() -> bool:
    return not any(wall_time.elapsed(backup.made_at) < DAY for backup in backups())


def thin_out() -> None:
    """Delete surplus automatic backups. Those asked for, and what a restore replaced, stay."""
    automatic = [backup for backup in backups() if backup.reason in AUTOMATIC]
    kept: set[StoredBackup] = set()
    for count, period_of in AUTOMATIC_KEPT:
        newest_in: dict[Hashable, StoredBackup] = {}
        for backup in automatic:
            newest_in.setdefault(period_of(backup.made_at), backup)
        kept.update(list(newest_in.values())[:count])
    upgrades = [backup for backup in backups() if backup.reason == "before-upgrade"]
    for backup in [*(set(automatic) - kept), *upgrades[BEFORE_UPGRADE_KEPT:]]:
        with suppress(OSError):  # Windows keeps a file that is open. It goes next time.
            backup.path.unlink()
    for draft in Path(settings.BACKUP_DIR).glob(f"*{DRAFT_SUFFIX}"):
        with suppress(OSError):
            if wall_time.elapsed(datetime.fromtimestamp(draft.stat().st_mtime, UTC)) > DAY:
                draft.unlink()

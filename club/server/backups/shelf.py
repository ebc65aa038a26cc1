"""The backups in the data folder: their names, and which are kept."""

import re
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from club.server.backups.archive import DRAFT_SUFFIX, Archive
from club.server.data_folder import writing_to
from club.server.trouble import Trouble

# The newest daily backup of each of so many periods stays. Only periods that have a backup count,
# so neither a long break nor a wrong clock empties the shelf.
DAILY_KEPT: list[tuple[int, Callable[[datetime], Hashable]]] = [
    (7, lambda at: at),
    (8, lambda at: at.isocalendar()[:2]),
    (12, lambda at: (at.year, at.month)),
    (10, lambda at: at.year),
]
BEFORE_UPGRADE_KEPT = 5
DAY = 24 * 60 * 60

_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"([0-9-]{17})-([a-z-]+)\.zip")


class Shelved(NamedTuple):
    made_at: datetime
    reason: str
    path: Path


def new_path(reason: str, suffix: str = ".zip", folder: Path | None = None) -> Path:
    if folder is None:
        folder = Path(settings.BACKUP_DIR)
        with writing_to(settings.DATA_DIR):
            folder.mkdir(exist_ok=True)
    while (path := folder / f"{datetime.now(UTC):{_STAMP}}-{reason}{suffix}").exists():
        time.sleep(0.1)
    return path


def shelved() -> list[Shelved]:
    """The newest first."""
    found = []
    for path in Path(settings.BACKUP_DIR).glob("*.zip"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
                found.append(Shelved(made_at, name[2], path))
    return sorted(found, reverse=True)


def latest_good() -> Path | None:
    """The newest backup that this release can restore."""
    for backup in shelved():
        with suppress(Trouble):
            return Archive(backup.path).path
    return None


def daily_is_due() -> bool:
    return not any(abs(time.time() - backup.made_at.timestamp()) < DAY for backup in shelved())


def thin_out() -> None:
    """Backups that a person asked for, and what a restore replaced, are never removed."""
    daily = [backup for backup in shelved() if backup.reason == "daily"]
    kept: set[Shelved] = set()
    for count, period_of in DAILY_KEPT:
        newest_in: dict[Hashable, Shelved] = {}
        for backup in daily:
            newest_in.setdefault(period_of(backup.made_at), backup)
        kept.update(list(newest_in.values())[:count])
    upgrades = [backup for backup in shelved() if backup.reason == "before-upgrade"]
    for backup in [*(set(daily) - kept), *upgrades[BEFORE_UPGRADE_KEPT:]]:
        backup.path.unlink(missing_ok=True)
    for draft in Path(settings.BACKUP_DIR).glob(f"*{DRAFT_SUFFIX}"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > DAY:
                draft.unlink()

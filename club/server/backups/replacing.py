"""Which file a new backup may take the place of."""

from pathlib import Path
from typing import Any

from django.db.models import Model

from club.members.models import Player
from club.server.backups.archive import Archive
from club.server.trouble import Trouble
from club.site.models import LoggedAction
from game.models import Match

# Rows that are never deleted, with a column that never changes and that no other club shares.
# The secret key would not tell: it outlives a lost database, and a download does not carry it.
_LASTING: dict[type[Model], str] = {Player: "joined_at", Match: "deal", LoggedAction: "at"}


def require_replaceable(file: Path) -> None:
    """Raise Trouble unless the file is missing, empty, or a backup of this club's own past."""
    if not file.exists() or (file.is_file() and not file.stat().st_size):
        return
    try:
        archive = Archive(file)
    except Trouble as trouble:
        raise Trouble(f"{trouble} It is left as it is: choose another name.") from None
    if not all(_has_last_row(archive, model, column) for model, column in _LASTING.items()):
        raise Trouble(
            f"{file} is a backup of another club, or holds what this club lacks, so it is left as "
            "it is. To put it on this laptop, use restore. To make a backup, choose another name."
        )


def _has_last_row(archive: Archive, model: type[Model], column: str) -> bool:
    last: list[Any] = []
    for batch in archive.batches(label := model._meta.label_lower):
        last = batch[-1]
    if not last:
        return True
    row = dict(zip(archive.tables[label][0], last, strict=True))
    field: Any = model._meta.get_field(column)
    ours = model._base_manager.filter(pk=row["id"]).values_list(column, flat=True)
    return list(ours) == [field.to_python(row[column])]

"""Copies the database into an archive, as it was at one moment, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import DateTimeField, Func, TextField

from club.members.models import Player
from club.server.atomic_files import atomic_write, remove
from club.server.backups import stored
from club.server.backups.archive import ROWS_A_LINE, checksums, new_archive
from club.server.language import gettext as _
from club.server.schema import Schema
from club.server.trouble import Trouble
from club.site.models import SentForm
from game.models import Match


def save_backup(path: Path) -> None:
    try:
        with atomic_write(path) as file:
            _write(file, for_download=False)
    except OSError as error:
        message = _("The backup %(file)s cannot be written: %(cause)s.")
        raise Trouble(message % {"file": path, "cause": error.strerror}) from None


def save_automatically(reason: str, only_if_changed: bool = False) -> Path | None:
    """Make a backup and thin out the older ones. Gives its file, if one was needed."""
    if not Player.objects.exists():  # An empty club must not push out good backups.
        return None
    newest = stored.backups()[:1]
    save_backup(path := stored.new_path(reason))
    if only_if_changed and newest and checksums(newest[0].path) == checksums(path):
        with suppress(OSError):
            remove(path)
        return None
    stored.thin_out()
    return path


def backup_for_download() -> bytes:
    """A backup with no live match, and nothing with which to forge a sign-in."""
    _write(memory := BytesIO(), for_download=True)
    return memory.getvalue()


def _write(target: IO[bytes], for_download: bool) -> None:
    with _snapshot():
        # Not today's models: before an upgrade the database is older than the code.
        schema = Schema.of_database()
        models = schema.models()
        withheld = _withheld(models) if for_download else {}
        with new_archive(target, schema, settings.SECRET_KEY, not for_download) as file:
            for model in models:
                fields = model._meta.local_concrete_fields
                rows = model._base_manager.exclude(pk__in=withheld.get(model, ()))
                if model._meta.label_lower == SentForm._meta.label_lower:
                    rows = rows.none()  # Answers to browsers, and no part of the club.
                rows = rows.order_by("pk").values_list(*map(_selected, fields))
                columns = [field.attname for field in fields]
                file.add_table(model._meta.label_lower, columns, rows.iterator(ROWS_A_LINE))


def _selected(field: Any) -> Any:
    """What to select for a field. SQLite's times stay text: parsing them doubles the work."""
    if connection.vendor == "sqlite" and isinstance(field, DateTimeField):
        as_iso = "replace(%(expressions)s, ' ', 'T') || '+00:00'"
        return Func(field.attname, template=as_iso, output_field=TextField())
    return field.attname


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction, which sees the club at one moment and holds up no move."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # Not `atomic`, which takes SQLite's write lock, and would stop every table.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()


def _withheld(models: list[Any]) -> dict[Any, Any]:
    """For each model, a query of the keys to leave out: live matches and what leads to them."""
    by_label = {model._meta.label_lower: model for model in models}
    matches, sessions = by_label[Match._meta.label_lower], by_label["sessions.session"]
    found = {sessions: sessions._base_manager.all()}

    def withhold(model: Any, rows: Any, path: tuple[Any, ...]) -> None:
        found[model] = found[model] | rows if model in found else rows
        for other in models:
            for field in other._meta.local_concrete_fields:
                if field.related_model is model and field not in path:
                    pointing = other._base_manager.filter(**{f"{field.name}__in": rows})
                    withhold(other, pointing, (*path, field))

    withhold(matches, matches._base_manager.filter(status=Match.Status.LIVE), ())
    return {model: rows.values("pk") for model, rows in found.items()}

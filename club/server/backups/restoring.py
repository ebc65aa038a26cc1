"""Replaces the club with a backup: wholly or not at all, and keeping what was there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.db import DatabaseError, connection, transaction

from club.server import database
from club.server.backups import shelf
from club.server.backups.archive import Archive
from club.server.backups.loading import load_backup
from club.server.backups.saving import save_backup
from club.server.data_folder import sole_use, store_secret_key, writing_to
from club.server.logs import UNAVAILABLE
from club.server.schema import Schema
from club.server.trouble import Trouble

SERVER_RUNS = "The club's server is running: stop it, then restore."


def restore(archive: Archive) -> Path | None:
    """Gives the file that now holds what was replaced, if there was anything."""
    folder = settings.DATA_DIR
    with sole_use(folder, SERVER_RUNS), writing_to(folder):
        on_sqlite = connection.vendor == "sqlite"
        kept = _restore_sqlite(archive) if on_sqlite else _restore_postgresql(archive)
        if archive.secret_key:
            store_secret_key(folder, archive.secret_key)
    return kept


def _restore_sqlite(archive: Archive) -> Path | None:
    path = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=path.parent) as workshop:
        draft = Path(workshop, path.name)
        with _using_file(draft), _blaming(archive):
            load_backup(archive)
        kept = _keep_sqlite(path) if path.exists() else None
        # A log left by a killed server belongs to the old file, and would wreck the new one.
        for side_file in _side_files(path):
            side_file.unlink(missing_ok=True)
        draft.replace(path)
    return kept


def _keep_sqlite(path: Path) -> Path | None:
    try:
        with suppress(DatabaseError):
            if database.is_intact() and not Schema.of_database().is_newer:
                return _keep_as_backup()
    finally:
        connection.close()
    kept = shelf.new_path("replaced", ".sqlite3")
    for source, copy in zip([path, *_side_files(path)], [kept, *_side_files(kept)], strict=True):
        if source.exists():
            shutil.copy(source, copy)
    return kept


def _restore_postgresql(archive: Archive) -> Path | None:
    if not database.claim_from_all_servers():
        raise Trouble(SERVER_RUNS)
    if Schema.of_database().is_newer:
        raise Trouble(
            "This database belongs to a newer Pepan Durak, so no copy of it can be kept: "
            "restore into a new, empty database."
        )
    kept = _keep_as_backup()
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with _blaming(archive), transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        load_backup(archive)
        cursor.execute("ANALYZE")
    return kept


def _keep_as_backup() -> Path | None:
    if not Schema.of_database().steps:
        return None
    save_backup(kept := shelf.new_path("before-restore"))
    return kept


def _side_files(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm")]


@contextmanager
def _using_file(path: Path) -> Iterator[None]:
    """Migrations know only the default connection, so that one is pointed at the draft."""
    connection.close()
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], path
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


@contextmanager
def _blaming(archive: Archive) -> Iterator[None]:
    wrong_content = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
    try:
        yield
    except UNAVAILABLE as error:
        raise Trouble(
            f"The backup cannot be loaded ({database.one_line(error)}). Nothing was changed."
        ) from None
    except (DatabaseError, FieldDoesNotExist, ValidationError, *wrong_content) as error:
        raise Trouble(
            f"{archive.path} is damaged ({database.one_line(error)}). Nothing was changed."
        ) from None

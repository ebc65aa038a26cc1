"""A backup file: a zip of JSON that belongs to no database engine and to no release."""

import base64
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import orjson
from django.utils import timezone
from django.utils.duration import duration_iso_string

from club.server.schema import Schema
from club.server.trouble import Trouble

FORMAT, VERSION = "pepan-durak-backup", 1
ROWS_A_LINE = 2000
DRAFT_SUFFIX = ".partial"

_MANIFEST, _KEY = "manifest.json", "secret-key"
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


class ArchiveWriter:
    def __init__(self, file: ZipFile) -> None:
        self._file = file
        self.tables: dict[str, dict[str, Any]] = {}

    def add_table(self, label: str, columns: list[str], rows: Iterable[Sequence[Any]]) -> None:
        count, remaining = 0, iter(rows)
        with self._file.open(_entry(label), "w", force_zip64=True) as entry:
            while batch := list(islice(remaining, ROWS_A_LINE)):
                entry.write(orjson.dumps(batch, _as_text, orjson.OPT_APPEND_NEWLINE))
                count += len(batch)
        self.tables[label] = {"columns": columns, "rows": count}


@contextmanager
def new_archive(
    target: IO[bytes], schema: Schema, secret_key: str | None
) -> Iterator[ArchiveWriter]:
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=3) as file:
        yield (writer := ArchiveWriter(file))
        if secret_key:
            file.writestr(_KEY, secret_key)
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "made_at": timezone.now(),
            "migrations": sorted(schema.steps),
            "tables": writer.tables,
        }
        file.writestr(_MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole and synced, readable by its owner alone, or not at all."""
    descriptor, draft_name = tempfile.mkstemp(DRAFT_SUFFIX, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft_name).replace(path)
    finally:
        Path(draft_name).unlink(missing_ok=True)


class Archive:
    """Opening one checks every byte of it, and that this release can restore it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with ZipFile(path) as file:
                self._read(file)
        except OSError as error:
            raise Trouble(f"{path} cannot be read: {error.strerror}.") from None
        except (*_DAMAGE, KeyError, TypeError, ValueError, AttributeError):
            raise Trouble(f"{path} is damaged, or is not a backup of a club.") from None

    def batches(self, label: str) -> Iterator[list[list[Any]]]:
        with ZipFile(self.path) as file, file.open(_entry(label)) as entry:
            yield from map(orjson.loads, entry)

    def _read(self, file: ZipFile) -> None:
        manifest = orjson.loads(file.read(_MANIFEST))
        if manifest["format"] != FORMAT:
            raise ValueError
        later = manifest["version"] > VERSION
        self.schema = Schema([] if later else ((app, name) for app, name in manifest["migrations"]))
        if later or self.schema.is_newer:
            raise Trouble(f"{self.path} was made by a newer Pepan Durak: update this one first.")
        self.tables: dict[str, tuple[list[str], int]] = {
            label: (table["columns"], table["rows"]) for label, table in manifest["tables"].items()
        }
        names = set(file.namelist())
        if not self.tables or file.testzip() or not names >= set(map(_entry, self.tables)):
            raise ValueError
        self.secret_key = file.read(_KEY).decode() if _KEY in names else None


def is_archive(path: Path) -> bool:
    """A quick look, which does not show that it is whole."""
    try:
        with ZipFile(path) as file:
            return FORMAT.encode() in file.read(_MANIFEST)
    except (*_DAMAGE, OSError, KeyError):
        return False


def _entry(label: str) -> str:
    return f"tables/{label}.jsonl"


def _as_text(value: object) -> str:
    """The forms that a field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)

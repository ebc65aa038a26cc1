"""A backup file: a zip of JSON that belongs to no database engine and to no release."""

import base64
import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from importlib.resources.abc import Traversable
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile
from zipfile import Path as ZipPath

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.duration import duration_iso_string

from club.server.schema import Schema
from club.server.trouble import Trouble

FORMAT, VERSION = "pepan-durak-backup", 1
ROWS_A_LINE = 2000
MOST_WRAPPINGS = 5
# Several times what any backup needs. A small zip can unpack to more than a laptop holds.
MOST_GROWTH = 100
LONGEST_LINE = 32 * 2**20
LARGEST_NOTE = 2**20  # The manifest, or the key.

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
                entry.write(f"{_ROWS.encode(batch)}\n".encode())
                count += len(batch)
        self.tables[label] = {"columns": columns, "rows": count}


@contextmanager
def new_archive(
    target: IO[bytes], schema: Schema, secret_key: str, with_key: bool
) -> Iterator[ArchiveWriter]:
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=3) as file:
        yield (writer := ArchiveWriter(file))
        if with_key:
            file.writestr(_KEY, secret_key)
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "made_at": timezone.now(),
            "key_mark": _mark_of(secret_key),
            "migrations": sorted(schema.steps),
            "tables": writer.tables,
        }
        file.writestr(_MANIFEST, json.dumps(manifest, indent=2, default=_as_text))


class Archive:
    """A backup to read. Opening it checks every byte, and that this release can restore it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with _opened(path) as root:
                self._read(root)
        except _TooLarge:
            raise Trouble(
                f"{path} is not a backup of a club: it unpacks to far more than one would."
            ) from None
        except (OSError, *_DAMAGE, KeyError, TypeError, ValueError, AttributeError) as error:
            if isinstance(error, OSError) and error.filename == str(path):
                raise Trouble(f"{path} cannot be read: {error.strerror}.") from None
            raise Trouble(f"{path} is damaged, or is not a backup of a club.") from None

    def batches(self, label: str) -> Iterator[list[list[Any]]]:
        with _opened(self.path) as root:
            yield from map(json.loads, _lines(root / _entry(label)))

    def was_made_with(self, secret_key: str) -> bool:
        """Whether the club had this key. False if that is not known."""
        return self.secret_key == secret_key or self._key_mark == _mark_of(secret_key)

    def _read(self, root: Traversable) -> None:
        manifest = json.loads(_note(root / _MANIFEST))
        if manifest["format"] != FORMAT:
            raise ValueError
        later = manifest["version"] > VERSION
        self.schema = Schema([] if later else ((app, name) for app, name in manifest["migrations"]))
        if later or self.schema.is_newer:
            raise TooNew(f"{self.path} was made by a newer Pepan Durak: update this one first.")
        self.made_at = datetime.fromisoformat(manifest["made_at"])
        self._key_mark = manifest.get("key_mark")
        self.tables: dict[str, tuple[list[str], int]] = {
            label: (table["columns"], table["rows"]) for label, table in manifest["tables"].items()
        }
        if not self.tables:
            raise ValueError
        for label in self.tables:
            for _ in _lines(root / _entry(label)):  # Reading to the end compares a zip's checksum.
                pass
        key = root / _KEY
        self.secret_key = _note(key).decode() if key.is_file() else None


class TooNew(Trouble):
    pass


class _TooLarge(ValueError):
    pass


@contextmanager
def _opened(path: Path) -> Iterator[Traversable]:
    """The folder with the manifest. A backup may have been unpacked, or zipped again, or both."""
    with ExitStack() as stack:
        place: Traversable = path
        most = 0
        for _ in range(MOST_WRAPPINGS):
            if not place.is_dir():
                packed = stack.enter_context(place.open("rb"))
                # By the outermost zip, or each wrapping could multiply it.
                most = most or MOST_GROWTH * packed.seek(0, os.SEEK_END)
                place = _unpacking(stack.enter_context(ZipFile(packed)), most)
            if (place / _MANIFEST).is_file():
                yield place
                return
            # Finder adds __MACOSX and .DS_Store. Anything but one entry raises ValueError.
            [place] = (each for each in place.iterdir() if not each.name.startswith((".", "__")))
        raise ValueError


def _unpacking(file: ZipFile, most_bytes: int) -> Traversable:
    """The zip as a folder, unless it could unpack to more than `most_bytes`."""
    # zipfile gives no more than an entry declares, but unpacks only these methods bit by bit.
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in file.infolist()):
        raise ValueError
    if sum(each.file_size for each in file.infolist()) > most_bytes:
        raise _TooLarge
    return ZipPath(file)


def _lines(entry: Traversable) -> Iterator[bytes]:
    # A zip's own `readline` goes in steps of 512 bytes.
    with entry.open("rb") as file, BufferedReader(file, 2**20) as lines:  # type: ignore[type-var]
        while line := lines.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise _TooLarge
            yield line


def _note(entry: Traversable) -> bytes:
    with entry.open("rb") as file:
        if len(content := file.read(LARGEST_NOTE)) == LARGEST_NOTE:
            raise _TooLarge
    return content


def checksums(path: Path) -> dict[str, int]:
    """The CRC of each table, equal for two backups of an unchanged club."""
    passing = (_MANIFEST, _entry("game.timekeeper"))  # These change all the time.
    with suppress(*_DAMAGE, OSError), ZipFile(path) as file:
        return {each.filename: each.CRC for each in file.infolist() if each.filename not in passing}
    return {}


def _mark_of(secret_key: str) -> str:
    return salted_hmac("backup", "", secret_key, algorithm="sha256").hexdigest()[:16]


def _entry(label: str) -> str:
    return f"tables/{label}.jsonl"


def _as_text(value: object) -> str:
    """A value in the form that its field's `to_python` reads."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    if isinstance(value, datetime):
        return value.isoformat()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


_ROWS = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text)

"""The sheets of an xlsx, xls or ods file.

Calamine lays a sheet out as one block, so a 2 KB file with a stray far cell can take gigabytes, or
abort the process. It therefore runs in a process of its own, which is ended if it takes too much.
"""

import io
import json
import zipfile
from contextlib import closing
from importlib.util import find_spec
from itertools import islice

from django.utils.translation import gettext as _

from club.roster.reading.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Row, Unreadable, filled_rows
from game.runtime.jobs import JobFailed, JobProcess

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_MEMORY = 200 * 1024 * 1024
MAX_SECONDS = 10
MAX_SHEETS = 50
MAX_UNPACKED = 10 * 1024 * 1024
_MAX_TEXT = 3 * MAX_BYTES

_Sheets = dict[str, list[tuple[int, list[str]]]]  # Each row with its number.


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets, by name."""
    if not find_spec("python_calamine"):  # See requirements.txt.
        raise Unreadable(
            _("This laptop cannot read workbooks. Save it as CSV, or paste the names.")
        )
    try:
        with closing(JobProcess(most_seconds=MAX_SECONDS, most_bytes=MAX_MEMORY)) as child:
            sheets = child.call(_read_if_sound, data)
    except JobFailed:
        raise Unreadable(
            _(
                "This workbook is too big to read: it has very many cells, or a stray one far from "
                "the rest. Copy the names into a new one, or paste them."
            )
        ) from None
    if sheets is None:
        raise Unreadable(
            _("This is no workbook, or it is damaged or has a password. Save it again as xlsx.")
        )
    if len(sheets) > MAX_SHEETS:
        raise Unreadable(_("This workbook has too many sheets. Copy the names into a new one."))
    return {title: filled_rows(rows) for title, rows in sheets.items()}


def _read_if_sound(data: bytes) -> _Sheets | None:
    """The child's work. Gives None for a damaged file, and raises MemoryError for too big a one."""
    try:
        sheets = _read(data)
    except BaseException as error:  # A panic in calamine is no Exception.
        if isinstance(error, MemoryError) or "limit" in str(error):
            raise MemoryError from None
        return None
    if len(json.dumps(sheets)) > _MAX_TEXT:
        raise MemoryError
    return sheets


def _read(data: bytes) -> _Sheets:
    import python_calamine as calamine

    if data.startswith(b"PK"):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise MemoryError
    book, sheets = calamine.load_workbook(io.BytesIO(data)), {}
    for sheet in book.sheets_metadata:
        if sheet.visible == calamine.SheetVisibleEnum.Visible:
            rows = enumerate(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), 1)
            filled = ((line, row[:MAX_COLUMNS]) for line, row in rows if any(row))
            sheets[sheet.name] = [
                (line, [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in row])
                for line, row in islice(filled, MAX_ROWS + 1)
            ]
    return sheets

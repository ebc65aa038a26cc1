"""The sheets of an xlsx, xls or ods file.

Calamine lays a sheet out as one block, so a 2 KB file with a stray far cell can take gigabytes, or
abort the process. It therefore runs in a process of its own, which is ended if it takes too much.
"""

import io
import json
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from subprocess import DEVNULL, PIPE

import psutil
from django.utils.translation import gettext as _

from club.roster.reading.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Row, Unreadable, filled_rows
from game.runtime.children import start_module

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_MEMORY = 200 * 1024 * 1024
MAX_SECONDS = 10
MAX_SHEETS = 50
MAX_UNPACKED = 10 * 1024 * 1024
_MAX_TEXT = 3 * MAX_BYTES
_DAMAGED = 3  # The child's exit status.


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets, by name."""
    if not find_spec("python_calamine"):  # See requirements.txt.
        raise Unreadable(
            _("This laptop cannot read workbooks. Save it as CSV, or paste the names.")
        )
    child = start_module(__name__, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    deadline = time.monotonic() + MAX_SECONDS
    with ThreadPoolExecutor(1) as thread:
        answer = thread.submit(child.communicate, data)
        while wait([answer], timeout=0.02).not_done:
            with suppress(psutil.Error):
                # On Windows the child is a launcher, and Python is its child.
                family = [process := psutil.Process(child.pid), *process.children()]
                memory = sum(each.memory_info().rss for each in family)
                if memory > MAX_MEMORY or time.monotonic() > deadline:
                    for each in reversed(family):
                        each.kill()
    if child.returncode == _DAMAGED:
        raise Unreadable(
            _("This is no workbook, or it is damaged or has a password. Save it again as xlsx.")
        )
    if child.returncode or len(text := answer.result()[0]) > _MAX_TEXT:
        raise Unreadable(
            _(
                "This workbook is too big to read: it has very many cells, or a stray one far from "
                "the rest. Copy the names into a new one, or paste them."
            )
        )
    if len(sheets := json.loads(text)) > MAX_SHEETS:
        raise Unreadable(_("This workbook has too many sheets. Copy the names into a new one."))
    return {title: filled_rows(rows) for title, rows in sheets.items()}


def _read(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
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


if __name__ == "__main__":
    try:
        found = json.dumps(_read(sys.stdin.buffer.read()))
    except BaseException as error:  # A panic in calamine is no Exception.
        too_big = isinstance(error, MemoryError) or "limit" in str(error)
        sys.exit(1 if too_big else _DAMAGED)
    sys.stdout.write(found)

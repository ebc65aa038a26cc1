"""The sheets of an xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from club.roster.reading.cells import filled_rows
from club.roster.reading.outcomes import MAX_COLUMNS, MAX_UNPACKED_MEGABYTES, Row, Unreadable

_MAX_SHEETS = 50
_ROWS_IN_EXCEL = 1_048_576


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that are not empty, by name."""
    try:
        _check_archive(data)
        return _read_sheets(data)
    except Unreadable:
        raise
    except Exception:  # A damaged file can fail anywhere inside zipfile or openpyxl.
        raise Unreadable(
            _("This xlsx file is damaged. Open it in your spreadsheet program and save it again.")
        ) from None


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    # zipfile gives no more than a part declares, and unpacks these two methods bit by bit.
    plain = all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
    if not plain or "xl/workbook.xml" not in {part.filename for part in parts}:
        raise Unreadable(_("This is not a CSV or xlsx file. Save the list as one of those."))
    if sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * 1024 * 1024:
        raise Unreadable(
            _("This workbook unpacks to more than %(limit)d MB. Copy the names into a new one.")
            % {"limit": MAX_UNPACKED_MEGABYTES}
        )


def _read_sheets(data: bytes) -> dict[str, list[Row]]:
    import openpyxl  # Only now: it would add to the server's start-up time and memory.

    warnings.filterwarnings("ignore", module="openpyxl")  # About styles that it does not keep.
    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    try:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(visible) > _MAX_SHEETS:
            raise Unreadable(_("This workbook has too many sheets. Copy the names into a new one."))
        return {sheet.title: rows for sheet in visible if (rows := filled_rows(_numbered(sheet)))}
    finally:
        book.close()


def _numbered(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), _ROWS_IN_EXCEL)
    for line, values in enumerate(rows, 1):
        if values.count(None) < len(values):
            yield line, [_text_of(value) for value in values]


def _text_of(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # Excel writes a line break inside a cell like this, and openpyxl leaves it.
    return "" if value is None else str(value).replace("_x000D_", " ")

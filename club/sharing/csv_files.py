"""Writing CSV that Excel reads rightly, and in which a name is never a formula."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from django.utils import translation

from club.sharing.sheet import Cell, Sheet

Rows = Iterator[Sequence[object]]

# Excel splits at commas or at semicolons by its language, whichever we separate with.
# Apostrophes before the sign count too, so that guarding can always be undone.
_FORMULA = r"""(?=['"\s]*[=+\-@＝＋－＠])"""
_BARE = re.compile(rf"(^|[;,]){_FORMULA}")
_GUARDED = re.compile(rf"(^|[;,])'{_FORMULA}")


def guarded(text: str) -> str:
    """The text with an apostrophe wherever a spreadsheet could see the start of a formula."""
    return _BARE.sub(r"\1'", text)


def unguarded(text: str) -> str:
    return _GUARDED.sub(r"\1", text)


def as_csv(rows: Rows, delimiter: str) -> bytes:
    """The rows as CSV in UTF-8, with the byte-order mark that Excel needs.

    Fixed words are English.
    """
    text = io.StringIO(newline="")
    point = "," if delimiter == ";" else "."  # An Excel that wants semicolons reads 9.5 as 9 May.
    with translation.override("en"):
        csv.writer(text, delimiter=delimiter).writerows(
            [_figure(cell, point) if isinstance(cell, Cell) else cell for cell in row]
            for row in rows
        )
    return text.getvalue().encode("utf-8-sig")


def rows_of(sheet: Sheet) -> Rows:
    yield ("rank", "name", *(column.key for column in sheet.columns))
    for row in sheet.rows:
        yield (row.rank, guarded(row.name), *row.cells)


def _figure(cell: Cell, point: str) -> str:
    if cell.value is None:
        return ""
    return f"{cell.value:.3f}".rstrip("0").removesuffix(".").replace(".", point)

"""The rows of a text, split at tabs, semicolons, commas or bars."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from club.roster.reading.cells import MAX_COLUMNS, Row, Unreadable, filled_rows
from club.roster.reading.headers import find_header
from club.roster.reading.name_cells import POINTS_UNIT, is_wordy

_ROWS_SAMPLED = 60
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# Contacts, calendars, mail, web pages, rich text and JSON. No text has a zero.
_OTHER_FORMAT = re.compile(
    r"\A\s*(begin:v|(dn|from|received|return-path|delivered-to|mime-version): |%pdf"
    r'|<(\?xml|html|!doc|meta|table)|{\\rtf|{\s*"|\[\s*[{"])|\0',
    re.IGNORECASE,
)
# A mail program puts all recipients on one line.
_BETWEEN_RECIPIENTS = re.compile(r"(?<=>)[,;] ?(?=[^<>\r\n]{0,80}<[^\s<>@]+@)")
_BEFORE_A_WRAPPED_ADDRESS = re.compile(r"\r?\n(?=[ \t]<[^\s<>@]+@)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?\b)")

# A name, and then points or the like with only a space or a dash between them.
_NAME_AND_FIGURES = re.compile(
    rf"(.*?[^\W\d][.)]?)(?::| [-–])?((?: [-+−]?\d{{1,3}}(?:[.,]\d\d?)?)+){POINTS_UNIT}",
    re.IGNORECASE,
)


def rows_of_text(text: str) -> list[Row]:
    """The filled rows, split at the delimiter that fits best. Raises Unreadable."""
    text = _BEFORE_A_WRAPPED_ADDRESS.sub("", text.replace("\ufeff", ""))
    text = _BETWEEN_RECIPIENTS.sub("\n", text)
    text = text.rstrip("\0\x1a")  # Padding, and the end-of-file mark of DOS.
    if _OTHER_FORMAT.search(text):
        raise not_a_list()
    if hint := _EXCEL_HINT.match(text):
        return filled_rows(_split(text[hint.end() :], hint[1]))
    delimiters = "\t;,|" if "," in _DECIMAL_COMMA.sub("", text) else "\t;|"
    delimiter = max(delimiters, key=lambda each: _fit_of(each, text))
    rows = filled_rows(_split(text, delimiter))
    if len(rows) == 1 and _is_names_side_by_side(rows[0], is_typed=f"{delimiter} " in text):
        split = _split(text, delimiter)
        return filled_rows((line, [cell]) for line, cells in split for cell in cells)
    return _with_figures_apart(rows)


def not_a_list() -> Unreadable:
    return Unreadable(
        _("This file is damaged, or is not a list. Save it as CSV or xlsx, or paste the names.")
    )


def _is_names_side_by_side(row: Row, is_typed: bool) -> bool:
    """Whether a lone line lists people, as a message does. "Novák, Jan" may be one person."""
    if find_header([row]) or not all(map(is_wordy, row.filled)):
        return False
    return all(" " in cell for cell in row.filled) or (is_typed and len(row.filled) > 2)


def _with_figures_apart(rows: list[Row]) -> list[Row]:
    """The rows with their last figures in cells of their own, if most rows end in figures.

    Figures that tell two names apart, as in "Honza 1" and "Honza 2", belong to the names.
    """
    bare = (row for row in rows if len(row.cells) == 1)
    found = {row: match for row in bare if (match := _NAME_AND_FIGURES.fullmatch(row.cells[0]))}
    if len({match[1] for match in found.values()}) < max(2, len(found), len(rows) * 2 / 3):
        return rows
    return [
        Row(row.line, (found[row][1], *found[row][2].split())[:MAX_COLUMNS])
        if row in found
        else row
        for row in rows
    ]


def _fit_of(delimiter: str, text: str) -> tuple[int, float]:
    """How well a delimiter fits: how far it splits the header, or else what share of the lines."""
    with suppress(Unreadable):
        rows = filled_rows(islice(_split(text, delimiter), _ROWS_SAMPLED))
        if header := find_header(rows):
            return len(header.cells), 0
        share = sum(len(row.cells) > 1 for row in rows) / (len(rows) or 1)
        # A comma or semicolon in only a few lines of a bare list belongs to those names.
        return 0, share if share >= 0.5 or delimiter == "\t" else 0
    return 0, 0


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each line that has any, with its number."""
    # An open quotation mark swallows the lines after it, so the last line is ours to look for.
    lines = io.StringIO(f"{text}\n\0", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                break
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    raise Unreadable(
        _("Line %(line)d is far too long, or has a quotation mark that is never closed.")
        % {"line": line}
    )

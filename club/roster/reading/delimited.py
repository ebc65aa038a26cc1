"""Splitting text into cells at commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from club.roster.reading.cells import filled_rows
from club.roster.reading.headers import find_header
from club.roster.reading.outcomes import Row, Unreadable

_DELIMITERS = "\t;,|"
_ROWS_SAMPLED = 60
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def rows_of_text(text: str) -> list[Row]:
    if hint := _EXCEL_HINT.match(text):
        return filled_rows(_split(text[hint.end() :], hint[1]))
    return filled_rows(_split(text, _delimiter_of(text)))


def _delimiter_of(text: str) -> str:
    """The one that splits the header; without a header, the one that splits the lines."""
    samples = {}
    for delimiter in _DELIMITERS:
        with suppress(Unreadable):
            samples[delimiter] = filled_rows(islice(_split(text, delimiter), _ROWS_SAMPLED))
    widths = {
        delimiter: len(header.cells)
        for delimiter, rows in samples.items()
        if (header := find_header(rows))
    }
    if widths:
        return max(widths, key=lambda delimiter: widths[delimiter])
    shares = {
        delimiter: sum(len(row.cells) > 1 for row in rows) / len(rows)
        for delimiter, rows in samples.items()
        if rows
    }
    # A comma or semicolon in only a few lines of a bare list belongs to those names.
    likely = [each for each in shares if shares[each] >= 0.5 or (shares[each] and each == "\t")]
    return max(likely, key=lambda delimiter: shares[delimiter], default="\t")


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # An open quotation mark swallows the lines after it, so the last line is ours to look for.
    end = "\0"
    lines = io.StringIO(f"{text}\n{end}", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                break
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            _("Line %(line)d is far too long, or has a quotation mark that is never closed.")
            % {"line": line}
        ) from None
    raise Unreadable(_("Line %(line)d has a quotation mark that is never closed.") % {"line": line})

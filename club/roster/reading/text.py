"""The rows of a text file, split at tabs, semicolons, commas or bars."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from club.roster.reading.cells import Row, Unreadable, filled_rows
from club.roster.reading.headers import find_header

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
# By chance, VÍŠEK in Windows-1250 is valid UTF-8, but with a foreign sign among Latin letters.
_BY_CHANCE = re.compile(r"[A-Za-z][\u0250-\u07ff]|[\u0250-\u07ff][A-Za-z]")


def as_utf8(data: bytes) -> str:
    """Blank, unless it has accents that were saved as UTF-8."""
    with suppress(UnicodeDecodeError):
        if not data.isascii() and not _BY_CHANCE.search(text := data.decode()):
            return text
    return ""


def refuse_a_mixture(data: bytes) -> None:
    """For a file that is not Unicode as a whole: no encoding is right for two lists in one."""
    for number, line in enumerate(data.splitlines(), 1):
        if as_utf8(line):
            raise Unreadable(
                _(
                    "The file mixes two encodings: line %(line)d is UTF-8 and others are not. "
                    "Open it, mend the names that look wrong, and save it as “CSV UTF-8” or xlsx."
                )
                % {"line": number}
            )


def rows_of_text(data: bytes, encoding: str) -> list[Row]:
    try:
        text = data.decode(encoding) if encoding else ""
    except UnicodeDecodeError as error:
        raise Unreadable(
            _("Line %(line)d is not valid %(encoding)s. Save the file as “CSV UTF-8” or xlsx.")
            % {"line": data.count(b"\n", 0, error.start) + 1, "encoding": encoding}
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(
            _("There is no encoding called “%(encoding)s”.") % {"encoding": encoding[:40]}
        ) from None
    text = _BEFORE_A_WRAPPED_ADDRESS.sub("", text.replace("\ufeff", ""))
    text = _BETWEEN_RECIPIENTS.sub("\n", text)
    text = text.rstrip("\0\x1a")  # Padding, and the end-of-file mark of old programs.
    if not encoding or _OTHER_FORMAT.search(text):
        raise Unreadable(
            _("This file is damaged, or is not a list. Save it as CSV or xlsx, or paste the names.")
        )
    if hint := _EXCEL_HINT.match(text):
        return filled_rows(_split(text[hint.end() :], hint[1]))
    delimiter = max("\t;,|", key=lambda each: _fit_of(each, text))
    rows = filled_rows(_split(text, delimiter))
    if len(rows) == 1 and not find_header(rows) and all(" " in cell for cell in rows[0].filled):
        # Full names side by side, as in a message.
        cells = (cell for _line, cells in _split(text, delimiter) for cell in cells)
        return filled_rows(enumerate(([cell] for cell in cells), rows[0].line))
    return rows


def _fit_of(delimiter: str, text: str) -> tuple[int, float]:
    """How far it splits the header, or else what share of the lines."""
    with suppress(Unreadable):
        rows = filled_rows(islice(_split(text, delimiter), _ROWS_SAMPLED))
        if header := find_header(rows):
            return len(header.cells), 0
        share = sum(len(row.cells) > 1 for row in rows) / (len(rows) or 1)
        # A comma or semicolon in only a few lines of a bare list belongs to those names.
        return 0, share if share >= 0.5 or delimiter == "\t" else 0
    return 0, 0


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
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

"""The one way in, for the command and the upload alike."""

from contextlib import suppress

from django.utils.translation import gettext as _

from club.roster.reading.cells import too_many_names
from club.roster.reading.columns import names_in, no_names
from club.roster.reading.decoding import read_text
from club.roster.reading.delimited import rows_of_text
from club.roster.reading.headers import find_header
from club.roster.reading.outcomes import (
    MAX_BYTES,
    MAX_MEGABYTES,
    MAX_NAMES,
    Ambiguous,
    Choices,
    Option,
    Reading,
    Row,
    Unreadable,
    sample_of,
)
from club.roster.reading.workbook import sheets_of

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = (b"%PDF", b"{\\rtf", b"<?xml", b"<html", b"<!doc", b"<table", b"\x1f\x8b", b'[{"')


def read_roster(data: bytes, choices: Choices) -> Reading:
    """The kind of file is told from its content, not its name. Raises Unreadable."""
    if len(data) > MAX_BYTES:
        raise Unreadable(
            _("The file is larger than %(limit)d MB. Copy the names into a new one.")
            % {"limit": MAX_MEGABYTES}
        )
    start = data[:64].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if start.startswith(tuple(mark.lower() for mark in _OTHER_FORMATS)):
        raise Unreadable(_("This is not a CSV or xlsx file. Save the list as one of those."))
    if data.startswith(_OLD_OFFICE):
        raise Unreadable(
            _("This is an old xls file, or one with a password. Save it as plain xlsx or CSV.")
        )
    if data.startswith(_ZIP):
        reading = names_in(_sheet(sheets_of(data), choices.sheet), choices.column)
    else:
        reading = read_text(
            data, choices.encoding, lambda text: names_in(rows_of_text(text), choices.column)
        )
    if len(reading.names) > MAX_NAMES:
        raise too_many_names()
    if not reading.names:
        raise no_names()
    return reading


def _sheet(sheets: dict[str, list[Row]], chosen: str) -> list[Row]:
    if chosen:
        for title, rows in sheets.items():
            if title.casefold().strip() == chosen.casefold().strip():
                return rows
        raise Unreadable(_("There is no sheet “%(sheet)s” with names.") % {"sheet": chosen[:40]})
    likely = {title: rows for title, rows in sheets.items() if find_header(rows)} or sheets
    names = {title: _names_on(rows) for title, rows in likely.items()}
    if len({tuple(each) for each in names.values()}) > 1:
        raise Ambiguous(
            _("More than one sheet could hold the names. Choose which to use."),
            "sheet",
            [Option(title, title, sample_of(each)) for title, each in names.items()],
        )
    return next(iter(likely.values()), [])


def _names_on(rows: list[Row]) -> list[str]:
    with suppress(Unreadable):
        return names_in(rows, "").texts
    return [" ".join(row.filled) for row in rows]

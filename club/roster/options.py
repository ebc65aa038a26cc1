"""The answers that the organiser can choose from, worded for the page and the command alike."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from club.roster.reading.columns import ALL_COLUMNS, LETTERS
from club.roster.reading.roster import Roster
from club.roster.reading.sheet import EVERY_CELL, Columns, Sheet

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": _("Central European (Windows)"),
    "cp1252": _("Western European (Windows)"),
    "cp1251": _("Cyrillic (Windows)"),
    "cp1254": _("Turkish (Windows)"),
    "cp1257": _("Baltic (Windows)"),
    "iso8859-2": _("Central European (ISO)"),
    "cp852": _("Central European (DOS)"),
    "cp850": _("Western European (DOS)"),
    "cp866": _("Cyrillic (DOS)"),
    "koi8-r": _("Cyrillic (KOI8)"),
    "mac-latin2": _("Central European (Mac)"),
    "mac-roman": _("Western European (Mac)"),
}
_LONGEST_SHOWN = 40


class Option(NamedTuple):
    value: str
    label: str
    sample: str


def spelling_options(roster: Roster) -> list[Option]:
    """The encodings that are in question, each shown by the names that it spells its own way."""
    return [
        Option(encoding, str(ENCODINGS[encoding]), _sample(names))
        for encoding, names in roster.spellings.items()
    ]


def encoding_options(data: bytes) -> list[Option]:
    """All encodings in which the file can be read, each shown by words with accents."""
    options = []
    for encoding, label in ENCODINGS.items() if not data.isascii() else ():
        with suppress(UnicodeDecodeError):
            words = data.decode(encoding).translate(str.maketrans(',;"\t\r\n', "      ")).split(" ")
            accented = [word for word in words if not word.isascii()]
            options.append(Option(encoding, str(label), _sample(accented[:5])))
    return options


def sheet_options(roster: Roster) -> list[Option]:
    return [
        Option(sheet.title, sheet.title, _sample(" ".join(row.filled) for row in sheet.body[:5]))
        for sheet in roster.sheets
    ]


def column_options(sheet: Sheet) -> list[Option]:
    return [_column_option(sheet, columns) for columns in sheet.options]


def column_label(sheet: Sheet, column: int) -> str:
    heading = shortened(sheet.heading(column))
    return f"{LETTERS[column]} ({heading})" if heading else LETTERS[column]


def shortened(text: str) -> str:
    """The text cut short, and safe to print in a terminal."""
    text = text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in text)


def _column_option(sheet: Sheet, columns: Columns) -> Option:
    if columns == EVERY_CELL:
        return Option(ALL_COLUMNS, str(_("Every cell is a name")), _sample(sheet.names(columns)))
    raw = (" ".join(row.cell(index) for index in columns).strip() for row in sheet.body[:5])
    return Option(
        "+".join(str(index + 1) for index in columns),
        " + ".join(column_label(sheet, index) for index in columns),
        _sample(sheet.names(columns) or filter(None, raw)),
    )


def _sample(texts: Iterable[str]) -> str:
    texts = list(texts)
    return ", ".join(map(shortened, texts[:3])) + (", …" if len(texts) > 3 else "")

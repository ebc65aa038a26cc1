"""A roster as the organiser sees it before anybody is added, and what else they could choose."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from club.roster.importing import Line, lines_of
from club.roster.reading.columns import LETTERS, Columns, Sheet
from club.roster.reading.roster import Roster
from game.runtime.encoding import CODE_PAGES

_ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": _("Central European (Windows)"),
    "cp1252": _("Western European (Windows)"),
    "cp1251": _("Cyrillic (Windows)"),
    "iso8859-2": _("Central European (ISO)"),
    "cp852": _("Central European (DOS)"),
    "cp850": _("Western European (DOS)"),
    "mac-latin2": _("Central European (Mac)"),
    "mac-roman": _("Western European (Mac)"),
}
_LONGEST_SHOWN = 40


class Option(NamedTuple):
    value: str
    label: str
    sample: str


def preview(roster: Roster, data: bytes) -> dict[str, Any]:
    """What roster/preview.html needs."""
    lines = list(lines_of(roster))
    return {
        "encoding": roster.encoding,
        "encodings": _encoding_options(data) if roster.encoding in ("utf-8", *CODE_PAGES) else [],
        "sheet_options": sheet_options(roster) if len(roster.sheets) > 1 else [],
        "used_titles": [sheet.title for sheet in roster.used],
        "tables": [_table(roster, sheet, lines) for sheet in roster.used],
        "is_settled": roster.used and all(sheet.columns for sheet in roster.used),
    }


def sheet_options(roster: Roster) -> list[Option]:
    return [
        Option(sheet.title, sheet.title, _sample(" ".join(row.filled) for row in sheet.body[:5]))
        for sheet in roster.sheets
    ]


def column_options(sheet: Sheet, options: Iterable[Columns]) -> list[Option]:
    return [
        Option(
            "+".join(str(index + 1) for index in columns),
            " + ".join(column_label(sheet, index) for index in columns),
            _sample(sheet.names(columns) or map(" ".join, _cells(sheet, columns))),
        )
        for columns in options
    ]


def column_label(sheet: Sheet, column: int) -> str:
    heading = shown(sheet.heading(column))
    return f"{LETTERS[column]} ({heading})" if heading else LETTERS[column]


def shown(text: str) -> str:
    """Short, and safe to print in a terminal."""
    text = text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in text)


def _table(roster: Roster, sheet: Sheet, lines: list[Line]) -> dict[str, Any]:
    filled, lines = sheet.filled_columns, [line for line in lines if line.sheet is sheet]
    doubtful = [str(line.row.line) for line in lines if line.needs_a_look and sheet.columns]
    return {
        "position": roster.sheets.index(sheet),
        "title": sheet.title,
        "question": [] if sheet.columns else column_options(sheet, sheet.options),
        "chosen": [*(index + 1 for index in sheet.columns), 0, 0][:2],
        "columns": [(index + 1, LETTERS[index], column_label(sheet, index)) for index in filled],
        "lines": [
            (line, shown(line.name), [shown(line.row.cell(index)) for index in filled])
            for line in lines
        ],
        "doubtful": ", ".join(doubtful[:20]) + (", …" if len(doubtful) > 20 else ""),
    }


def _encoding_options(data: bytes) -> list[Option]:
    """Those in which the file can be read, each shown by words with accents."""
    options = []
    for encoding, label in _ENCODINGS.items() if not data.isascii() else ():
        with suppress(UnicodeDecodeError):
            words = data.decode(encoding).translate(str.maketrans(',;"\t\r\n', "      ")).split(" ")
            accented = [word for word in words if not word.isascii()]
            options.append(Option(encoding, str(label), _sample(accented[:5])))
    return options


def _cells(sheet: Sheet, columns: Columns) -> list[list[str]]:
    return [cells for row in sheet.body[:5] if any(cells := [row.cell(i) for i in columns])]


def _sample(texts: Iterable[str]) -> str:
    texts = list(texts)
    return ", ".join(map(shown, texts[:3])) + (", …" if len(texts) > 3 else "")

"""Reading a whole file or pasted text: its encoding, its sheets and their columns of names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from club.members.names import name_key
from club.roster.reading import workbook
from club.roster.reading.cells import MAX_BYTES, MAX_MEGABYTES, MAX_NAMES, MAX_ROWS, Row, Unreadable
from club.roster.reading.columns import read_sheet
from club.roster.reading.encodings import decoded, refuse_mixed_encodings, rival_code_pages
from club.roster.reading.headers import find_header
from club.roster.reading.name_cells import looks_like_a_name
from club.roster.reading.sheet import Sheet
from club.roster.reading.text import not_a_list, rows_of_text
from game.runtime.encoding import CODE_PAGES, UNICODE_WITH_MARK, encoding_of


@dataclass(frozen=True)
class Choices:
    """The organiser's answers. Blank leaves it to the reader."""

    encoding: str = ""
    sheets: Sequence[str] = ()
    column: str = ""  # For every sheet.
    columns: Mapping[int, str] = field(default_factory=dict)  # By a sheet's position.


@dataclass(frozen=True)
class Roster:
    sheets: list[Sheet]  # All that have rows.
    used: list[Sheet]  # Empty while that is a question.
    encoding: str = ""  # Blank for a workbook and for pasted text.
    # While the encoding is a question: each candidate, and the names that it spells its own way.
    spellings: Mapping[str, list[str]] = field(default_factory=dict)

    @property
    def is_settled(self) -> bool:
        """Whether no question about the encoding, the sheets or the columns is open."""
        return bool(self.used) and not self.spellings and all(each.columns for each in self.used)


def read_roster(source: bytes | str, choices: Choices) -> Roster:
    """Read a file's content, which tells its kind, or pasted text. Raises Unreadable."""
    if len(source) > MAX_BYTES:
        raise Unreadable(
            _("The file is larger than %(limit)d MB. Copy the names into a new one.")
            % {"limit": MAX_MEGABYTES}
        )
    if isinstance(source, str):
        return _read_text(source, choices)
    if source.startswith(workbook.SIGNATURES):
        return _read_sheets(workbook.sheets_of(source), choices)
    encoding = encoding_of(source.removesuffix(b"\x1a"))
    is_guess = encoding in CODE_PAGES and not choices.encoding
    if encoding not in UNICODE_WITH_MARK:  # A mark cannot be mistaken.
        encoding = choices.encoding or encoding
    if not encoding:
        raise not_a_list()
    if is_guess:
        refuse_mixed_encodings(source)
    roster = replace(_read_text(decoded(source, encoding), choices), encoding=encoding)
    return replace(roster, spellings=_spellings(source, roster)) if is_guess else roster


def no_names() -> Unreadable:
    return Unreadable(_("There are no names in this list."))


def too_many_names() -> Unreadable:
    return Unreadable(
        _("The list is too long. The most names in one file: %(limit)d.") % {"limit": MAX_NAMES}
    )


def _read_text(text: str, choices: Choices) -> Roster:
    return _read_sheets({"": rows_of_text(text)}, replace(choices, sheets=()))


def _read_sheets(found: dict[str, list[Row]], choices: Choices) -> Roster:
    sheets = [read_sheet(title, rows) for title, rows in found.items() if rows]
    used = _sheets_titled(choices.sheets, sheets) if choices.sheets else _likely_sheet(sheets)
    for index in used:
        if chosen := choices.columns.get(index, choices.column):
            sheets[index] = read_sheet(sheets[index].title, sheets[index].rows, chosen)
    if not any(sheet.body for sheet in sheets):
        raise no_names()
    roster = Roster(sheets, [sheets[index] for index in used])
    if sum(len(sheet.rows) for sheet in roster.used) > MAX_ROWS or (
        sum(len(sheet.names(sheet.columns)) for sheet in roster.used) > MAX_NAMES
    ):
        raise too_many_names()
    return roster


def _spellings(data: bytes, guessed: Roster) -> dict[str, list[str]]:
    """The names that each plausible code page spells its own way. Empty if they all agree."""
    [sheet] = guessed.used
    lines = {row.line for row in sheet.body}
    readings = {_possible_names(sheet): guessed.encoding}
    for rival in rival_code_pages(data, guessed.encoding):
        with suppress(Unreadable):
            body = [row for row in rows_of_text(decoded(data, rival)) if row.line in lines]
            readings.setdefault(_possible_names(replace(sheet, body=body)), rival)
    if len(readings) == 1:
        return {}
    shared_by = Counter(name for names in readings for name in names)
    return {
        encoding: sorted(
            (n for n in names if shared_by[n] < len(readings)), key=shared_by.__getitem__
        )
        for names, encoding in readings.items()
    }


def _possible_names(sheet: Sheet) -> tuple[str, ...]:
    """The distinct names in the columns that are chosen, or still on offer."""
    return tuple(dict.fromkeys(name for columns in sheet.options for name in sheet.names(columns)))


def _sheets_titled(titles: Sequence[str], sheets: list[Sheet]) -> list[int]:
    known = {name_key(sheet.title): index for index, sheet in enumerate(sheets)}
    for title in filter(None, titles):
        if name_key(title) not in known:
            raise Unreadable(_("There is no sheet “%(sheet)s” with names.") % {"sheet": title[:40]})
    return sorted({known[name_key(title)] for title in filter(None, titles)})


def _likely_sheet(sheets: list[Sheet]) -> list[int]:
    """The position of the only sheet that could hold the names, or else none."""
    by_names: dict[tuple[str, ...], int] = {}
    for index, sheet in enumerate(sheets):
        names = sheet.names(sheet.options[0]) if sheet.options else []
        plausible = sum(map(looks_like_a_name, names)) > len(names) / 2
        if len(sheets) == 1 or plausible or (sheet.body and find_header(sheet.rows)):
            by_names.setdefault(tuple(names), index)
    return list(by_names.values()) if len(by_names) == 1 else []

"""The one way in, for the command and the page alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from club.members.names import name_key
from club.roster.reading import workbook
from club.roster.reading.cells import MAX_BYTES, MAX_MEGABYTES, MAX_NAMES, MAX_ROWS, Unreadable
from club.roster.reading.columns import Sheet, looks_like_a_name, read_sheet
from club.roster.reading.headers import find_header
from club.roster.reading.text import refuse_a_mixture, rows_of_text
from game.runtime.encoding import CODE_PAGES, UNICODE_WITH_MARK, encoding_of


@dataclass(frozen=True)
class Choices:
    """The organiser's answers. Blank leaves it to the reader."""

    encoding: str = ""
    sheets: Sequence[str] = ()
    column: str = ""
    columns: Mapping[int, str] = field(default_factory=dict)  # By a sheet's position.


@dataclass(frozen=True)
class Roster:
    sheets: list[Sheet]  # All that have rows.
    used: list[Sheet]  # None, while that is a question.
    encoding: str  # Blank for a workbook.


def read_roster(data: bytes, choices: Choices) -> Roster:
    """The kind of file is told from its content, not its name. Raises Unreadable."""
    if len(data) > MAX_BYTES:
        raise Unreadable(
            _("The file is larger than %(limit)d MB. Copy the names into a new one.")
            % {"limit": MAX_MEGABYTES}
        )
    if data.startswith(workbook.SIGNATURES):
        encoding, found = None, workbook.sheets_of(data)
    else:
        encoding = encoding_of(data.removesuffix(b"\x1a"))
        if encoding in CODE_PAGES and not choices.encoding:
            refuse_a_mixture(data)
        if encoding not in UNICODE_WITH_MARK:  # A mark cannot be mistaken.
            encoding = choices.encoding or encoding
        found = {"": rows_of_text(data, encoding or "")}
    sheets = [read_sheet(title, rows, "") for title, rows in found.items() if rows]
    used = _named(sheets, choices.sheets) if choices.sheets and not encoding else _likely(sheets)
    for index in used:
        if chosen := choices.columns.get(index, choices.column):
            sheets[index] = read_sheet(sheets[index].title, sheets[index].rows, chosen)
    if not any(sheet.body for sheet in sheets):
        raise no_names()
    roster = Roster(sheets, [sheets[index] for index in used], encoding or "")
    if sum(len(sheet.rows) for sheet in roster.used) > MAX_ROWS or (
        sum(len(sheet.names(sheet.columns)) for sheet in roster.used) > MAX_NAMES
    ):
        raise too_many_names()
    return roster


def no_names() -> Unreadable:
    return Unreadable(_("There are no names in this file."))


def too_many_names() -> Unreadable:
    return Unreadable(
        _("The list is too long. The most names in one file: %(limit)d.") % {"limit": MAX_NAMES}
    )


def _named(sheets: list[Sheet], titles: Sequence[str]) -> list[int]:
    known = {name_key(sheet.title): index for index, sheet in enumerate(sheets)}
    for title in filter(None, titles):
        if name_key(title) not in known:
            raise Unreadable(_("There is no sheet “%(sheet)s” with names.") % {"sheet": title[:40]})
    return sorted({known[name_key(title)] for title in filter(None, titles)})


def _likely(sheets: list[Sheet]) -> list[int]:
    """The only sheet that could hold the names, or else none."""
    by_names: dict[tuple[str, ...], int] = {}
    for index, sheet in enumerate(sheets):
        names = sheet.names(sheet.options[0]) if sheet.options else []
        plausible = sum(map(looks_like_a_name, names)) > len(names) / 2
        if len(sheets) == 1 or plausible or (sheet.body and find_header(sheet.rows)):
            by_names.setdefault(tuple(names), index)
    return list(by_names.values()) if len(by_names) == 1 else []

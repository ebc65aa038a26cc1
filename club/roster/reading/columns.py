"""Which cells of a sheet are the names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations, product
from string import ascii_uppercase

from django.utils.translation import gettext as _

from club.members.names import plain_key
from club.roster.csv_format import PLAYER_COLUMNS
from club.roster.reading.cells import MAX_COLUMNS, Row, Unreadable
from club.roster.reading.headers import (
    Heading,
    find_header,
    heading_of,
    is_title,
    is_total,
    names_a_group,
)

Columns = tuple[int, ...]  # Their cells are joined with a space.

LETTERS = [one + other for one in ("", "A", "B") for other in ascii_uppercase][:MAX_COLUMNS]
_MOST_OPTIONS = 8
_NOT_A_NAME = re.compile(r"yes|no|true|false|ano|ne|ja|nein|wahr|falsch|pravda|nepravda|[a-z]")
_LIST_MARK = r"[(#]?\d+([.):]+(?!\d)| [-–] )|#\d+|[a-z]\)|[-–—*+] |[•·◦▪●☐☑✓\uf0b7]|\[[ xX]\]"
_MAIL_FIELD = r"(To|B?[Cc]c|An|Komu|Kopie): "
_PHONE = r"(?: [-–]|:)? \+?\d(?:[ /-]?\d){8,14}$"
_ADDRESS = r"(?:[-–:] )?(?<![^\s<])<?[^\s<@]+@[^\s.]+\.\S+|<\S+@\S+"
_BESIDE_A_NAME = re.compile(rf"^(?:(?:{_LIST_MARK}) ?)+|^{_MAIL_FIELD}|{_ADDRESS}|{_PHONE}")
# These are marks only if every row has one: 50 Cent is a name.
_WEAK_MARK = re.compile(r"^(\d+ |-)")


@dataclass
class Sheet:
    title: str  # Blank for a text file.
    rows: list[Row]
    header: Row | None = None
    body: list[Row] = field(default_factory=list)  # Without titles, headers and totals.
    options: list[Columns] = field(default_factory=list)  # Several are a question.
    is_export: bool = False  # Our own: whatever a name looks like, it is one.

    @property
    def columns(self) -> Columns:
        return self.options[0] if len(self.options) == 1 else ()

    @property
    def filled_columns(self) -> list[int]:
        return sorted({index for row in self.rows for index, cell in enumerate(row.cells) if cell})

    def name_in(self, row: Row, columns: Columns) -> str:
        parts = [part for index in columns if (part := self._bare(row.cell(index)))]
        # A "Name" column beside "Surname" or "Vorname" may hold the whole name after all.
        for whole, half in permutations(parts, 2):
            if len(parts) == 2 and whole != half and f" {half} " in f" {whole} ":
                return whole
        return " ".join(parts)

    def names(self, columns: Columns) -> list[str]:
        return [name for row in self.body if (name := self.name_in(row, columns))]

    def heading(self, column: int) -> str:
        return self.header.cell(column) if self.header else ""

    def possible_headings(self) -> set[Row]:
        """Rows that give a name, but may head the list or a part of it."""
        if self.is_export:
            return set()
        names = {row: name for row in self.body if (name := self.name_in(row, self.columns))}
        words = {row for row, name in names.items() if " " not in name}
        lines = {row.line for row in self.rows}
        opening = {row for row in words if len(row.filled) == 1 and row.line - 1 not in lines}
        if self.header and len(self.header.filled) > 1:
            opening |= {row for row in self.body[:1] if row in words and len(row.filled) == 1}
        # A single word is a name like any other, unless all such words open a run of full names.
        stand_out = words == opening and len(names) >= 3 * len(words) + 1
        spaced_out = not any(row.line + 1 in lines for row in self.body)
        return set(filter(names_a_group, names)) | (
            words if stand_out and not spaced_out else set()
        )

    def _bare(self, cell: str) -> str:
        if self.is_export:
            return cell
        cell = _BESIDE_A_NAME.sub("", cell).strip()
        cell = cell[1:-1] if cell.startswith("'") and cell.endswith("'") else cell  # From Outlook.
        return _WEAK_MARK.sub("", cell) if self._is_marked else cell

    @cached_property
    def _is_marked(self) -> bool:
        return len(self.body) > 1 and all(_WEAK_MARK.match(row.filled[0]) for row in self.body)


def read_sheet(title: str, rows: list[Row], chosen: str) -> Sheet:
    if rows[0].cells[: len(PLAYER_COLUMNS)] == PLAYER_COLUMNS:
        columns = _chosen_columns(chosen or "1", rows[0])
        return Sheet(title, rows, rows[0], rows[1:], [columns], is_export=True)
    body = rows
    header = _row_naming(chosen, rows) or find_header(rows)
    while not header and len(body) > 1 and is_title(body[0], body[1:6]):
        body = body[1:]
    if header := header or _unknown_header(body):
        body = [row for row in rows if row.line > header.line and row.filled != header.filled]
    while body and is_total(body[-1]):
        body = body[:-1]
    sheet = Sheet(title, rows, header, body)
    sheet.options = [_chosen_columns(chosen, header)] if chosen else _options(sheet)
    return sheet


def _unknown_header(rows: list[Row]) -> Row | None:
    """A first row that does not say where the names are, but is plainly not one of them."""
    for index, cell in enumerate(rows[0].cells if len(rows[0].filled) > 1 else ()):
        below = [row.cell(index) for row in rows[1:] if row.cell(index)]
        if below and _is_wordy(cell) and (heading_of(cell) or not any(map(_is_wordy, below))):
            return rows[0]
    return None


def _options(sheet: Sheet) -> list[Columns]:
    wordy = [i for i in sheet.filled_columns if any(map(_is_wordy, sheet.names((i,))))]
    options = _headed(sheet, wordy) or _headed(sheet, sheet.filled_columns)
    if len(options) == 1:
        options += _rivals(sheet, options[0], wordy)
    elif len(options := options or [(index,) for index in wordy]) > 1:
        one, other = options[:2]
        if len(one) == 1 and sheet.names(one) != sheet.names(other):
            options[2:2] = [one + other, other + one]
    distinct: dict[tuple[str, ...], Columns] = {}
    for columns in options[:_MOST_OPTIONS]:
        distinct.setdefault(tuple(sheet.names(columns)), columns)
    whole_first = sorted(distinct, key=lambda names: -len({n for n in names if " " in n}))
    return [distinct[names] for names in whole_first]


def _headed(sheet: Sheet, columns: list[int]) -> list[Columns]:
    """The best that the headings of these columns offer."""
    under: dict[Heading | None, list[int]] = defaultdict(list)
    for index in columns:
        under[heading_of(sheet.heading(index))].append(index)
    first, last = under[Heading.FIRST], under[Heading.LAST]
    name, person = under[Heading.NAME], under[Heading.PERSON]
    offers = (
        *(product(under[Heading.WHOLE]), product(first, last)),
        *(product(name or person, last), product(first, name or person)),
        *(product(name + person), product(first + last), product(under[Heading.NICKNAME])),
    )
    return next(filter(None, map(list, offers)), [])


def _rivals(sheet: Sheet, headed: Columns, wordy: list[int]) -> list[Columns]:
    """What else could be meant, if the headed column has gaps, repeats or half names."""
    names = {name for name in sheet.names(headed) if _is_wordy(name)}
    halves = sum(" " not in name for name in names) > len(names) / 2
    careless = any(map(str.islower, names))
    others = [index for index in wordy if index not in headed]
    rivals: list[Columns] = []
    for columns in dict.fromkeys([*_headed(sheet, others), *((index,) for index in others)]):
        heading = heading_of(sheet.heading(columns[0]))
        typed = sheet.names(columns)
        theirs = set(filter(looks_like_a_name, map(str.title, typed) if careless else typed))
        if heading is Heading.OTHER or (names and len(theirs) * 3 <= len(sheet.body)):
            continue
        if halves and heading is not Heading.NICKNAME:
            rivals += [headed + columns, columns + headed, columns]
        elif len(theirs) > len(names) or not names:
            rivals.append(columns)
    return [columns for columns in rivals if len(columns) <= 2]


def looks_like_a_name(text: str) -> bool:
    """Stricter than a name must be. It only decides whether the organiser is asked."""
    words = text.split()
    is_plain = len(words) <= 5 and not re.search(r"[\d:/]", text)
    return _is_wordy(text) and is_plain and not words[-1].islower()


def _is_wordy(cell: str) -> bool:
    cell = _BESIDE_A_NAME.sub("", cell)
    letters, digits = sum(map(str.isalpha, cell)), sum(map(str.isdigit, cell))
    return letters > 0 and letters >= digits and not _NOT_A_NAME.fullmatch(cell.lower())


def _row_naming(chosen: str, rows: list[Row]) -> Row | None:
    """The header, when the organiser has named its columns by their headings."""
    wanted = {plain_key(part) for part in chosen.split("+")}
    if any(len(part) < 2 or part.isdecimal() for part in wanted):
        return None
    return next((row for row in rows if wanted <= set(map(plain_key, row.cells))), None)


def _chosen_columns(chosen: str, header: Row | None) -> Columns:
    """Headings, numbers from 1 or letters, joined by a plus."""
    known = {letter.lower(): index for index, letter in enumerate(LETTERS)}
    known |= {plain_key(cell): index for index, cell in enumerate(header.cells if header else ())}
    known |= {str(index + 1): index for index in range(MAX_COLUMNS)}
    for part in chosen.split("+"):
        if not part.strip() or plain_key(part) not in known:
            raise Unreadable(_("There is no column “%(column)s”.") % {"column": part[:40]})
    return tuple(known[plain_key(part)] for part in chosen.split("+"))

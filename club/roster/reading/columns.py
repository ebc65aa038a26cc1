"""Which cells of a table are the names."""

import re
from collections import defaultdict
from itertools import permutations, product
from string import ascii_lowercase

from django.utils.translation import gettext as _

from club.members.names import plain_key
from club.roster.csv_format import PLAYER_COLUMNS
from club.roster.reading.headers import Heading, find_header, heading_of, is_title, is_total
from club.roster.reading.outcomes import (
    MAX_COLUMNS,
    Ambiguous,
    Entry,
    Option,
    Reading,
    Row,
    Unreadable,
    sample_of,
)

Columns = tuple[int, ...]  # Their cells are joined with a space.

_MOST_OPTIONS = 8
_NOT_A_NAME = re.compile(
    r"\S+@\S+|yes|no|true|false|ano|ne|ja|nein|wahr|falsch|pravda|nepravda|[a-z]"
)


def names_in(rows: list[Row], chosen: str) -> Reading:
    if rows and rows[0].cells[: len(PLAYER_COLUMNS)] == PLAYER_COLUMNS:
        # Our own export: whatever a name looks like, it is one.
        return _collect(rows[1:], _chosen_columns(chosen, rows[0]) if chosen else (0,), [])
    known_header = _row_naming(chosen, rows) or find_header(rows)
    header = known_header or _unknown_header(rows)
    if header:
        body = [row for row in rows if row.line > header.line and row.filled != header.filled]
    else:
        body = rows[_title_length(rows) :]
    while body and (is_total(body[-1]) or body[-1].filled[0].startswith("# ")):
        body.pop()
    if not body:
        raise no_names()
    columns = _chosen_columns(chosen, header) if chosen else _name_columns(header, body)
    kept = {row.line for row in body}
    # A header that was only guessed is reported, because it may have been somebody's row.
    left_out = [row for row in rows if row.line not in kept and row is not known_header]
    return _collect(body, columns, left_out)


def no_names() -> Unreadable:
    return Unreadable(_("There are no names in this file."))


def _collect(body: list[Row], columns: Columns, left_out: list[Row]) -> Reading:
    names = [Entry(row.line, _name_in(row, columns)) for row in body]
    if body and not any(name.text for name in names):
        raise Unreadable(_("The column of names is empty."))
    nameless = [row for row, name in zip(body, names, strict=True) if not name.text]
    return Reading(
        names=[name for name in names if name.text],
        skipped=[
            Entry(row.line, ", ".join(row.filled)[:80]) for row in sorted(left_out + nameless)
        ],
    )


def _name_in(row: Row, columns: Columns) -> str:
    parts = [part for part in map(row.cell, columns) if part]
    # A "Name" column beside "Surname" or "Vorname" may hold the whole name after all.
    for whole, half in permutations(parts, 2):
        if len(parts) == 2 and whole != half and f" {half} " in f" {whole} ":
            return whole
    return " ".join(parts)


def _title_length(rows: list[Row]) -> int:
    """How many rows stand above a list that has no header."""
    length = 0
    while length < len(rows) - 1 and is_title(rows[length], rows[length + 1 : length + 6]):
        length += 1
    return length


def _unknown_header(rows: list[Row]) -> Row | None:
    """A first row that does not say where the names are, but is plainly not one of them."""
    rows = rows[_title_length(rows) :]
    if len(rows) < 2 or len(rows[0].filled) < 2:
        return None
    for index, cell in enumerate(rows[0].cells):
        below = [row.cell(index) for row in rows[1:] if row.cell(index)]
        if below and _is_wordy(cell) and (heading_of(cell) or not any(map(_is_wordy, below))):
            return rows[0]
    return None


def _name_columns(header: Row | None, body: list[Row]) -> Columns:
    width = max(len(row.cells) for row in body)
    wordy = [index for index in range(width) if any(_is_wordy(row.cell(index)) for row in body)]
    candidates = (_headed_columns(header, wordy) if header else []) or [(i,) for i in wordy]
    if not candidates:
        raise Unreadable(_("No column holds names. Put the heading “Name” above the right one."))
    if len({tuple(_name_in(row, each) for row in body) for each in candidates}) == 1:
        return candidates[0]
    candidates = candidates[:_MOST_OPTIONS]
    if len(candidates[0]) == len(candidates[1]) == 1:
        candidates += [candidates[0] + candidates[1], candidates[1] + candidates[0]]
    raise Ambiguous(
        _("More than one column could hold the names. Choose which to use."),
        "column",
        [_option(columns, header, body) for columns in candidates],
    )


def _headed_columns(header: Row, wordy: list[int]) -> list[Columns]:
    """The best that the header offers, preferring columns that have words in them."""
    for indexes in (wordy, range(len(header.cells))):
        under: dict[Heading | None, list[int]] = defaultdict(list)
        for index in indexes:
            under[heading_of(header.cell(index))].append(index)
        first, last = under[Heading.FIRST], under[Heading.LAST]
        name, person = under[Heading.NAME], under[Heading.PERSON]
        for offer in (
            product(under[Heading.WHOLE]),
            product(first, last),
            product(name or person, last),
            product(first, name or person),
            product(name + person),
            product(first + last),
            product(under[Heading.NICKNAME]),
        ):
            if found := list(offer):
                return list(found)
    return []


def _is_wordy(cell: str) -> bool:
    letters, digits = sum(map(str.isalpha, cell[:80])), sum(map(str.isdigit, cell[:80]))
    return letters > 0 and letters >= digits and not _NOT_A_NAME.fullmatch(cell[:80].lower())


def _option(columns: Columns, header: Row | None, body: list[Row]) -> Option:
    labels = [
        (header and header.cell(index)[:40]) or _("Column %(number)d") % {"number": index + 1}
        for index in columns
    ]
    return Option(
        "+".join(str(index + 1) for index in columns),
        " + ".join(labels),
        sample_of([name for row in body if (name := _name_in(row, columns))]),
    )


def _row_naming(chosen: str, rows: list[Row]) -> Row | None:
    """The header, when the organiser has named its columns by their headings."""
    wanted = {plain_key(part) for part in chosen.split("+")}
    if any(len(part) < 2 or part.isdecimal() for part in wanted):
        return None
    return next((row for row in rows if wanted <= {plain_key(c[:80]) for c in row.cells}), None)


def _chosen_columns(chosen: str, header: Row | None) -> Columns:
    """Headings, numbers from 1 or letters, joined by a plus."""
    known = {letter: index for index, letter in enumerate(ascii_lowercase)}
    known |= {plain_key(cell): index for index, cell in enumerate(header.cells if header else ())}
    known |= {str(index + 1): index for index in range(MAX_COLUMNS)}
    for part in chosen.split("+"):
        if not part.strip() or plain_key(part) not in known:
            raise Unreadable(_("There is no column “%(column)s”.") % {"column": part[:40]})
    return tuple(known[plain_key(part)] for part in chosen.split("+"))

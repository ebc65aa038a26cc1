"""Finding a sheet's header and its columns of names, or the options to ask about."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product
from string import ascii_uppercase

from django.utils.translation import gettext as _

from club.members.names import plain_key
from club.roster.reading.cells import MAX_COLUMNS, Row, Unreadable
from club.roster.reading.headers import (
    PLAYER_COLUMNS,
    Heading,
    find_header,
    heading_of,
    is_comment,
    is_title,
    is_total,
)
from club.roster.reading.name_cells import is_wordy, looks_like_a_name
from club.roster.reading.sheet import EVERY_CELL, Columns, Sheet

LETTERS = [one + other for one in ("", "A", "B") for other in ascii_uppercase][:MAX_COLUMNS]
ALL_COLUMNS = "all"  # How the organiser chooses EVERY_CELL.
_MOST_OPTIONS = 8
_MOST_JOINS = 4
_ROWS_SAMPLED = 60


def read_sheet(title: str, rows: list[Row], chosen: str = "") -> Sheet:
    """Find the header, the body and the columns of names in at least one row.

    `chosen` names those columns: headings, numbers or letters joined by a plus, or "all".
    """
    if rows[0].cells[: len(PLAYER_COLUMNS)] == PLAYER_COLUMNS:
        columns = _chosen_columns(chosen or "1", rows[0])
        return Sheet(title, rows, rows[0], rows[1:], [columns], is_export=True)
    body = [row for row in rows if not is_comment(row)]
    header = _row_naming(chosen, rows) or find_header(rows)
    while not header and len(body) > 1 and is_title(body[0], body[1:6]):
        body = body[1:]
    if body and (header := header or _unknown_header(body)):
        body = [row for row in body if row.line > header.line and row.filled != header.filled]
    sheet = Sheet(title, rows, header, [row for row in body if not is_total(row)])
    sheet.options = [_chosen_columns(chosen, header)] if chosen else _options(sheet)
    if sheet.columns == EVERY_CELL and any(row.cell(MAX_COLUMNS - 1) for row in rows):
        raise Unreadable(_("A row has too many names side by side. Put one on each line."))
    return sheet


def _unknown_header(rows: list[Row]) -> Row | None:
    """A first row that does not say where the names are, but is plainly not one of them."""
    for index, cell in enumerate(rows[0].cells):
        below = [row.cell(index) for row in rows[1:] if row.cell(index)]
        signs = [len(rows[0].filled) > 1, bool(heading_of(cell)), not any(map(is_wordy, below))]
        if below and is_wordy(cell) and sum(signs) > 1:
            return rows[0]
    return None


def _options(sheet: Sheet) -> list[Columns]:
    """The columns that could hold the names. Those with the most full names come first."""
    wordy = [i for i in sheet.filled_columns if _is_mostly_words(sheet.names((i,)))]
    options = _headed(sheet, wordy) or _headed(sheet, sheet.filled_columns)
    if len(options) == 1:
        options += _rivals(sheet, options[0], wordy)
    elif len(options := options or [(index,) for index in wordy]) > 1:
        one, other = options[:2]
        if len(one) == 1 and sheet.names(one) != sheet.names(other):
            options[2:2] = [one + other, other + one]
        options[:0] = _split_names(sheet, wordy)
    distinct: dict[tuple[str, ...], Columns] = {}
    for columns in list(dict.fromkeys(options))[: _MOST_OPTIONS + _MOST_JOINS]:
        distinct.setdefault(tuple(sheet.names(columns)), columns)
    whole_first = sorted(distinct, key=lambda names: -len({n for n in names if " " in n}))
    options = [distinct[names] for names in whole_first[:_MOST_OPTIONS]]
    cells = (cell for row in sheet.body[:_ROWS_SAMPLED] for cell in row.filled)
    if not sheet.header and len(options) > 1 and all(map(is_wordy, cells)):
        options.append(EVERY_CELL)
    return options


def _is_mostly_words(cells: list[str]) -> bool:
    return 0 < len(cells) <= 2 * sum(map(is_wordy, cells))


def _split_names(sheet: Sheet, columns: list[int]) -> list[Columns]:
    """Neighbouring columns of single words, joined both ways: they may be first and last names."""
    sample = replace(sheet, body=sheet.body[:_ROWS_SAMPLED])
    halves = [
        index
        for index in columns
        if heading_of(sheet.heading(index)) not in (Heading.OTHER, Heading.NICKNAME)
        and _are_half_names(sample.names((index,)))
    ]
    pairs: list[Columns] = [(one, other) for one, other in pairwise(halves) if other == one + 1]
    return [joined for pair in pairs for joined in (pair, pair[::-1])][:_MOST_JOINS]


def _are_half_names(names: list[str]) -> bool:
    return sum(" " not in name for name in set(names)) > len(set(names)) / 2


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
    names = {name for name in sheet.names(headed) if is_wordy(name)}
    halves = _are_half_names(list(names))
    careless = any(map(str.islower, names))
    others = [index for index in wordy if index not in headed]
    is_nickname = heading_of(sheet.heading(headed[0])) is Heading.NICKNAME
    has_gaps = len(names) < len(sheet.body) / 2
    rivals = _split_names(sheet, others) if is_nickname or has_gaps else []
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


def _row_naming(chosen: str, rows: list[Row]) -> Row | None:
    """The header, when the organiser has named its columns by their headings."""
    wanted = {plain_key(part) for part in chosen.split("+")}
    if any(len(part) < 2 or part.isdecimal() for part in wanted):
        return None
    return next((row for row in rows if wanted <= set(map(plain_key, row.cells))), None)


def _chosen_columns(chosen: str, header: Row | None) -> Columns:
    """The columns that the organiser means by headings, numbers from 1 or letters."""
    known = {letter.lower(): index for index, letter in enumerate(LETTERS)}
    known |= {plain_key(cell): index for index, cell in enumerate(header.cells if header else ())}
    known |= {str(index + 1): index for index in range(MAX_COLUMNS)}
    if chosen == ALL_COLUMNS and chosen not in known:
        return EVERY_CELL
    for part in chosen.split("+"):
        if not part.strip() or plain_key(part) not in known:
            raise Unreadable(_("There is no column “%(column)s”.") % {"column": part[:40]})
    return tuple(known[plain_key(part)] for part in chosen.split("+"))

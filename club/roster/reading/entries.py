"""The names of a sheet, each with its row, and the rows that are left out and why."""

import re
from contextlib import suppress
from enum import StrEnum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.roster.reading.cells import SPREADSHEET_ERROR, Row
from club.roster.reading.encodings import as_utf8, has_a_foreign_sign
from club.roster.reading.headers import heading_of
from club.roster.reading.neighbours import Neighbours
from club.roster.reading.sheet import Sheet

_LOST_LETTER = re.compile(r"\ufffd|\?[^\W\d]")
_SEVERAL_NAMES = re.compile(r"[,;].*[,;]|\S \S.*[,;] ?\S+ \S|\w (a|and|und|[&+/]) \w")


class Verdict(StrEnum):
    NAME = auto()
    DOUBTFUL = auto()  # It may be a name. Somebody must say.
    DAMAGED = auto()  # It was garbled before the file was saved.
    NOT_A_NAME = auto()


class Entry(NamedTuple):
    row: Row
    name: str  # What the columns of names hold. It may be blank if it is NOT_A_NAME.
    verdict: Verdict
    reason: str = ""  # Translated. Blank for a NAME, and for a header in words that we know.


def entries_of(sheet: Sheet, encoding: str = "") -> list[Entry]:
    """An entry for every row, in order, or for every cell if each is a name.

    `encoding` is the one that a text file was read in.
    """
    body = set(sheet.body)
    named = [(row, name) for row in sheet.rows for name in _names_or_blank(sheet, row)]
    neighbours = Neighbours(sheet, [(row, name) for row, name in named if name and row in body])
    entries = []
    for row, name in named:
        if row is sheet.header and any(map(heading_of, row.filled)):
            verdict, reason = Verdict.NOT_A_NAME, ""
        elif not name or row not in body:
            verdict, reason = Verdict.NOT_A_NAME, _("Not taken for a name.")
        elif damage := _damage(name, encoding):
            verdict, reason = Verdict.DAMAGED, damage
        elif sheet.is_export:
            verdict, reason = Verdict.NAME, ""
        elif neighbours.rule_out(row, name):
            verdict, reason = (
                Verdict.NOT_A_NAME,
                _("Unlike the other rows, so not taken for a name."),
            )
        else:
            reason = _doubt(row, name, neighbours)
            verdict = Verdict.DOUBTFUL if reason else Verdict.NAME
        entries.append(Entry(row, name, verdict, reason))
    return entries


def _names_or_blank(sheet: Sheet, row: Row) -> list[str]:
    return sheet.names_in(row, sheet.columns) or [""]


def _doubt(row: Row, name: str, neighbours: Neighbours) -> str:
    """Why this may not be one member's name, or blank."""
    if "?" in name:
        return _("The question mark may stand for a lost letter.")
    if has_a_foreign_sign(name):
        return _("It has a sign from another alphabet. The encoding may be wrong.")
    if _SEVERAL_NAMES.search(name):
        return _("This may be more than one name.")
    if neighbours.cast_doubt_on(row, name):
        return _("This may be a heading or a note, and not a name.")
    return ""


def _damage(name: str, encoding: str) -> str:
    """How the name was garbled before the file was saved, or blank."""
    in_code_page = encoding and not encoding.lower().startswith("utf")
    if SPREADSHEET_ERROR.fullmatch(name):
        return _("That is a spreadsheet’s error, not a name.")
    if _LOST_LETTER.search(name) or (in_code_page and "?" in name):
        return _("A letter was lost when the file was saved. Save it as “CSV UTF-8” or xlsx.")
    for code_page in ("cp1252", "cp1250"):
        with suppress(UnicodeError):
            if original := as_utf8(name.encode(code_page)):
                message = _("Its accents are garbled in the file. It was probably “%(name)s”.")
                return message % {"name": original[:60]}
    return ""
